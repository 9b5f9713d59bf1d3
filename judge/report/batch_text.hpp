// A batch's progress and its summary.
#pragma once

#include "base/progress.hpp"
#include "model/results.hpp"

namespace judge::report {

/// At most `width` columns, with no line feed. `elapsed` is the time spent grading.
std::string progress_line(const BatchProgress& progress, Duration elapsed, std::size_t width);
/// Such as `validating inputs 12/80  0:07 left`.
std::string progress_line(const Progress::Reading& reading);
/// Such as `1:05`.
std::string clock_text(double seconds);
std::string as_text(const BatchProgress& progress, Duration elapsed, const std::string& out,
                    bool colour);
std::string to_json(const BatchProgress& progress, Duration elapsed, const std::string& out);

}  // namespace judge::report
