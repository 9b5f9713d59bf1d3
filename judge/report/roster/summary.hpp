// What the teacher is told of a roster that was filled in.
#pragma once

#include "model/json.hpp"
#include "report/roster/upload.hpp"

namespace judge::report {

/// The lists that are not empty, the warnings, and then a line of totals.
std::string summary_of(const Upload& upload);
void add_summary(const Upload& upload, Json& json);

}  // namespace judge::report
