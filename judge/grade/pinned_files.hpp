// Holds a problem's data files to the bytes that each had when it was first read. The jury may edit
// them at any time, and a result must belong to the bytes that it was graded on.
#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "base/files.hpp"

namespace judge::grade {

/// Gives a file's bytes as they were saved. An empty path stands for an empty file.
using ReadFile = std::function<Bytes(const fs::path&)>;

/// Safe across threads. A file that no longer has its first bytes is a JudgeError.
class PinnedFiles {
public:
    /// Sees each file that `reading` gives out, and may throw.
    using Inspector = std::function<void(const fs::path&, std::string_view contents)>;

    explicit PinnedFiles(Inspector inspect = {}) : inspect_(std::move(inspect)) {}

    /// The file's SHA-256.
    std::string hash_of(const fs::path& file) const;

    /// Whether both files have been hashed, and had different bytes.
    bool known_to_differ(const fs::path& first, const fs::path& second) const;

    /// Gives what `use(read)` does. Large files are mapped and not copied, so if one is written to
    /// meanwhile, that result is dropped and `use` is called again.
    template <typename Use>
    auto reading(const Use& use) const {
        std::optional<std::invoke_result_t<Use, const ReadFile&>> result;
        repeat_until_intact([&](const ReadFile& read) { result.emplace(use(read)); });
        return std::move(*result);
    }

private:
    struct Pin {
        /// Of a large file, which is hashed only if its fingerprint is wanted.
        std::string stamp;
        std::string hash;
    };

    void repeat_until_intact(const std::function<void(const ReadFile&)>& use) const;
    Bytes open(const fs::path& file) const;
    std::optional<Pin> find_pin(const fs::path& file) const;
    std::string hash_contents(const fs::path& file, const Bytes& contents) const;

    Inspector inspect_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, Pin> pins_;
    /// So that a large file with many links is hashed once.
    mutable std::map<std::string, std::string> hash_by_stamp_;
};

}  // namespace judge::grade
