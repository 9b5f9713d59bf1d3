// Splits results by author, so that each can be given their own.
#pragma once

#include "model/results.hpp"

namespace judge::report {

/// By exact name. Each holds nothing of another author's, or of the jury's solvers. Submissions
/// that have no author are under the empty name.
std::map<std::string, Results> split_by_author(Results results);

/// From each author to a file name without a suffix. The names are safe on any system, and differ
/// even where letter case does not count.
std::map<std::string, std::string> file_names_for(const Strings& authors);

}  // namespace judge::report
