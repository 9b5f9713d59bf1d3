// An unchanging copy of a problem in the cache, named by the hash of its list of files.
//
// The list is text: the problem's path on the first line, then on each of the others a file's
// SHA-256, a number that links to one file share, and its path, with a space between. Grading from
// a copy keeps an edit from reaching a run under way. A file that has not changed since the last
// copy is a hard link to the one there.
#pragma once

#include <map>

#include "base/message.hpp"
#include "cache/cache.hpp"
#include "package/inventory.hpp"

namespace judge::service {

struct Snapshot {
    std::string hash;
    /// What to read the problem from.
    fs::path problem;
    /// By their hashes, the list itself among them.
    std::map<std::string, fs::path> files;
    cache::Entry entry;

    /// A message with its paths cut down to those within the copy.
    std::string with_short_paths(std::string_view message) const;
    Message with_short_paths(const Message& message) const;
};

/// Called before work that may take long, so that the caller can let other jobs pass.
using BeforeWaiting = std::function<void()>;

/// Writes the file that has this hash to the descriptor.
using Fetch = std::function<void(const std::string& hash, int file)>;

bool is_snapshot_cached(const std::string& hash, const cache::Cache& cache);
/// Fetches only the files that the cache lacks. Throws a JudgeError if a file does not match its
/// hash.
Snapshot obtain_snapshot(const std::string& hash, const Fetch& fetch, const cache::Cache& cache);
/// `settings` is the text of its `settings_file`, if it is to have one.
Snapshot take_snapshot(const package::Inventory& inventory, const std::string& settings,
                       const cache::Cache& cache);

}  // namespace judge::service
