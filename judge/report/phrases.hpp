// How reports spell verdicts, times, sizes and scores.
#pragma once

#include "model/verdict.hpp"

namespace judge::report {

/// With a terminal's colour codes, if `colour` is set. `code` is such as "1;31".
std::string painted(std::string_view text, const char* code, bool colour);
std::string painted(Status status, bool colour);

std::string time_text(Duration time);
std::string memory_text(std::uint64_t bytes);
/// Empty if there is no score.
std::string score_text(const std::optional<double>& score, const std::optional<double>& most);
/// Such as "1 test" or "2 tests".
std::string counted(std::size_t count, std::string_view noun);

/// Why the verdict is not that of a contest's grading, if it is not. Each is a sentence.
Strings caveats_of(const Verdict& verdict);

}  // namespace judge::report
