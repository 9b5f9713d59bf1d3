// Compares what a function returned with what it should have, as data.
#pragma once

#include "check/compare.hpp"
#include "model/json_value.hpp"

namespace judge::check {

/// Says where they first differ, if they do. Of the options, the tolerances and letter case count.
std::optional<std::string> compare_values(const JsonValue& expected, const JsonValue& found,
                                          const CompareOptions& options);

}  // namespace judge::check
