// Fills the placeholders in the language table's commands.
#pragma once

#include <map>

#include "base/text.hpp"

namespace judge::toolchain {

using Placeholders = std::map<std::string, Strings, std::less<>>;

/// A word that is just `{name}` becomes all of that name's values; inside a longer word it becomes
/// the first. Other braces stay, and what was filled in is not looked at again.
Strings fill_in(const Strings& words, const Placeholders& values);

}  // namespace judge::toolchain
