// The numbers that a source spells out.
#pragma once

#include <set>

#include "verify/strength/mutation/tokens.hpp"

namespace judge::verify {

/// The value of a decimal literal such as `1'000`, `1_000`, `2e5` or `1LL`.
std::optional<long double> value_of(const Token& token);

/// Every such number in any text, and the values of `2 * 10**5` and `1 << 30`.
std::set<long double> numbers_in(std::string_view text);

}  // namespace judge::verify
