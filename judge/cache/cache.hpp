// The cache: folders named by the hash of all that went into them. Safe across threads and
// processes. Past its size cap it drops the entries used longest ago, but never one in use.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "base/fd.hpp"
#include "base/files.hpp"

namespace judge::cache {

/// A finished folder, which stays in place while any copy of this lives.
struct Entry {
    fs::path path;
    std::shared_ptr<const Fd> hold;
};

class Cache {
public:
    Cache(const fs::path& root, std::uint64_t cap_bytes);
    /// At `$JUDGE_CACHE_DIR`, `$XDG_CACHE_HOME/judge` or `~/.cache/judge`.
    static Cache from_environment();

    const fs::path& root() const { return root_; }
    /// For TempFolders.
    fs::path temp_folder() const { return root_ / "tmp"; }

    std::optional<Entry> find(std::string_view kind, const std::string& key) const;

    /// Fills the open, empty folder. Returning false, or throwing, stores nothing.
    using Filler = std::function<bool(int folder)>;
    /// Callers that race for one key take turns, so the work is done once.
    std::optional<Entry> find_or_make(std::string_view kind, const std::string& key,
                                      const Filler& fill) const;
    /// Makes the entry even if there is one. Those who hold the old one may find it emptied.
    std::optional<Entry> replace(std::string_view kind, const std::string& key,
                                 const Filler& fill) const;
    /// A folder that nobody can find, and that goes with the last copy of its entry.
    Entry make_transient(const std::function<void(int folder)>& fill) const;

private:
    std::optional<Entry> make(const fs::path& path, const Filler& fill) const;
    fs::path entry_path(std::string_view kind, const std::string& key) const;
    void discard(const fs::path& entry) const;
    void account_for(std::uint64_t added_bytes) const;
    std::uint64_t evict() const;

    fs::path root_;
    std::uint64_t cap_bytes_;
};

}  // namespace judge::cache
