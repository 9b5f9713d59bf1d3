// Reads a test's files as a submission and a checker are to get them.
#pragma once

#include "check/checker.hpp"
#include "grade/pinned_files.hpp"
#include "model/problem.hpp"

namespace judge::grade {

/// Adds a warning for each file that had to be decoded.
check::Case read_case(const Problem& problem, const Test& test, const ReadFile& read,
                      Strings& warnings);
check::Case read_case(const Problem& problem, const Test& test, const ReadFile& read);

/// Whether these are lines of ASCII with a zero beside every byte. They are never decoded.
bool is_like_utf16(std::string_view bytes);
/// For a test that has failed, perhaps because of such a file.
void warn_of_zeros(const check::Case& data, Strings& warnings);

}  // namespace judge::grade
