// Submissions from a JSON Lines file, read one at a time.
#pragma once

#include "batch/entry.hpp"

namespace judge::batch {

class DataSet;

/// With a data set, which must outlive the result, the lines are its samples.
/// Throws an InputError if the file is no manifest at all. A bad line is an entry with an error.
std::unique_ptr<Entries> open_manifest(const fs::path& file, DataSet* data_set = nullptr);

}  // namespace judge::batch
