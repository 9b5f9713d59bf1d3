// Tells whether an answer misses its pin only by spacing that makes no difference to the checker.
#pragma once

#include "check/checker.hpp"
#include "grade/prepared_problem.hpp"

namespace judge::prepare {

/// The same for any two texts that differ only in their white space.
std::string hash_of_tokens(std::string_view text);

/// `data` holds the test's input, and the answer that misses the pin of its recipe.
bool is_harmlessly_respaced(const grade::PreparedProblem& problem, const Test& test,
                            const check::Case& data, exec::Runner& runner);

}  // namespace judge::prepare
