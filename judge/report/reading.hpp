// Reads the files that `run`, `verify` and `batch` wrote, and the service's replies.
#pragma once

#include "model/results.hpp"

namespace judge::report {

/// Adds a file of one JSON document, or of one a line; `-` is stdin. Of lines with the same id, the
/// last counts. Throws an InputError for anything else, but for a torn last line.
void read_results(const std::string& file, Results& results);

}  // namespace judge::report
