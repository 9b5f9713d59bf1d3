// Reads the files that `run`, `verify` and `batch` wrote, and the service's replies.
#pragma once

#include <functional>

#include "model/results.hpp"

namespace judge::report {

/// Adds a file of one JSON document, or of one a line; `-` is stdin. Of lines with the same id, the
/// last counts. Throws an InputError for anything else, but for a torn last line.
void read_results(const std::string& file, Results& results);

/// The key is the same for lines with the same id, and empty for those with none.
using SubmissionVisitor = std::function<void(Submission, const std::string& key)>;
/// The same for a file too large to keep. Every line is visited, in order.
void visit_results(const std::string& file, SubmissionVisitor visit, Verification& verification);

}  // namespace judge::report
