// The mutation operators: each recognises a place for one kind of mistake.
#pragma once

#include "verify/strength/mutation/mutants.hpp"

namespace judge::verify {

/// Stands, in a replacement, for the text that it replaces.
constexpr std::string_view kept_text = "{}";

struct TokenChange {
    Mistake mistake;
    std::size_t first;
    std::size_t last;
    std::string replacement;
    /// Absent if it changes a declaration.
    std::optional<Mutant::Role> role = Mutant::Role::value;
    /// It changes an alias or a constant, and so all their uses.
    bool is_global = false;
};

std::vector<TokenChange> find_changes(const Tokens& tokens);

/// For C and C++: 32 bits in place of 64, and `float` for `double`.
void add_narrow_types(const Tokens& tokens, std::vector<TokenChange>& changes);

}  // namespace judge::verify
