// Finds where operands, expressions and statements start and end, from the tokens around them.
// These are good guesses and no parser: a mutant that they spoil fails to compile, and is dropped.
#pragma once

#include "verify/strength/mutation/tokens.hpp"

namespace judge::verify {

/// The last token of the operand that starts at `first`, with its calls, indices and members.
std::size_t end_of_operand(const Tokens& tokens, std::size_t first);

/// Whether `and` and `or` end an expression, as commas, assignments and brackets always do.
enum class Logic { included, ends_it };

/// The first and the last token of the expression that holds `inner`.
std::size_t start_of_expression(const Tokens& tokens, std::size_t inner,
                                Logic logic = Logic::included);
std::size_t end_of_expression(const Tokens& tokens, std::size_t inner,
                              Logic logic = Logic::included);

/// Whether a statement starts at this token, be it the body of a loop or an `if`.
bool starts_statement(const Tokens& tokens, std::size_t index);
/// The first token of the statement or declaration that holds `inner`.
std::size_t start_of_statement(const Tokens& tokens, std::size_t inner);

/// For C and C++: whether the token is evaluated as the program runs, and not by the compiler.
bool is_run_time_code(const Tokens& tokens, std::size_t index);
/// Whether the token is in an assertion, whose change would be no contestant's mistake.
bool is_in_assertion(const Tokens& tokens, std::size_t index);

}  // namespace judge::verify
