// Looks at a package's files without ever leaving the package.
#pragma once

#include <optional>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"
#include "model/problem.hpp"
#include "package/names.hpp"

namespace judge::package {

struct TreeEntry {
    fs::path path;
    std::string name;
    bool is_folder = false;
};

class Tree {
public:
    /// The ICPC format has entries with other names than it allows count as absent.
    enum class Names { any, icpc };

    /// Links may lead to these files, and anywhere within these folders but into `.git`.
    explicit Tree(const std::vector<fs::path>& bounds, Names names = Names::any);
    /// The tree that a problem was read from.
    static Tree of(const Problem& problem);

    /// A folder's entries by name, without hidden files and what archivers and Python leave.
    /// Throws an InputError for a link that dangles, is absolute or leads out.
    std::vector<TreeEntry> list(const fs::path& folder) const;
    /// All the files below a folder, named by their paths from it.
    std::vector<TreeEntry> list_files(const fs::path& folder) const;
    /// What a relative path names, in any letter case.
    std::optional<fs::path> find(const fs::path& folder, const fs::path& relative) const;

    /// `STEM.yaml`, or else `STEM.yml`.
    std::optional<fs::path> find_yaml(const fs::path& folder, const std::string& stem) const;

    /// The entries that `list` has left out for their names, but for editors' backups.
    const std::set<fs::path>& ignored() const { return ignored_; }

    /// Throws if a walk has followed a link in a circle, or has gone absurdly deep.
    static void check_depth(const fs::path& folder, int depth);

private:
    void check_link(const fs::path& link) const;
    void add_files(const fs::path& folder, const std::string& prefix, int depth,
                   std::vector<TreeEntry>& files) const;

    std::vector<fs::path> bounds_;
    Names names_;
    mutable std::set<fs::path> ignored_;
    /// Counted because a few links can make a small package's walk all but endless.
    mutable std::size_t entries_seen_ = 0;
};

/// Whether `path` is `folder` or lies below it, and in no `.git` there. Compares names only.
bool is_within_work_tree(const fs::path& path, const fs::path& folder);

/// Whether it is text for people, or settings, such as may lie among programs.
bool is_note(const TreeEntry& entry);

}  // namespace judge::package
