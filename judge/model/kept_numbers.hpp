// nlohmann_json rounds an integer of more than 64 bits, and refuses `NaN` and `Infinity`. A
// function's arguments and results hold all of these, so they pass through it as marked strings.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// Nothing if the JSON text has no such number.
std::optional<std::string> with_numbers_kept(std::string_view json);
std::string with_numbers_restored(std::string_view json);
/// The number that a parsed string stands for, if it is such a mark.
std::optional<std::string_view> number_kept_in(std::string_view text);

}  // namespace judge
