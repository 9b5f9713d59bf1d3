// Splits results by author, so that each can be given their own.
#pragma once

#include "model/results.hpp"

namespace judge::report {

using ByAuthor = std::map<std::string, Results>;

/// Where authors have the same name and different ids, adds the id to each name.
void tell_namesakes_apart(Results& results);

/// By exact name. Each holds nothing of another author's, or of the jury's solvers. Submissions
/// that have no author are under the empty name.
ByAuthor split_by_author(Results results);
/// Without the empty name.
Strings authors_in(const ByAuthor& all);

/// From each author to a file name without a suffix. The names are safe on any system, and differ
/// even where letter case does not count.
std::map<std::string, std::string> file_names_for(const Strings& authors);

/// A file name without a suffix, which Moodle takes as feedback for this submission's author.
/// Nothing if the author has no participant id.
std::optional<std::string> moodle_feedback_name(const Submission& submission);

}  // namespace judge::report
