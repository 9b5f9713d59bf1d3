#include "package/tree.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace judge::package {
namespace {

constexpr int deepest_folder = 32;
constexpr std::size_t most_entries = 1'000'000;

}  // namespace

bool is_note(const TreeEntry& entry) {
    return !entry.is_folder &&
           (entry.name == "README" || has({".md", ".txt", ".yaml"}, suffix_of(entry.path)));
}

bool is_within_work_tree(const fs::path& path, const fs::path& folder) {
    const auto [above, below] = std::ranges::mismatch(folder, path);
    return above == folder.end() && std::find(below, path.end(), ".git") == path.end();
}

Tree::Tree(const std::vector<fs::path>& bounds, Names names) : names_(names) {
    for (const fs::path& bound : bounds) bounds_.push_back(fs::weakly_canonical(bound));
}

Tree Tree::of(const Problem& problem) {
    return Tree(problem.folders, problem.is_icpc() ? Names::icpc : Names::any);
}

void Tree::check_link(const fs::path& link) const {
    const fs::path text = fs::read_symlink(link);
    std::error_code dangles;
    const fs::path target = fs::canonical(link, dangles);
    const auto holds_target = [&target](const fs::path& bound) {
        return is_within_work_tree(target, bound);
    };
    const char* fault = nullptr;
    if (text.is_absolute()) {
        fault = "which is absolute";
    } else if (dangles) {
        fault = "which does not exist";
    } else if (std::none_of(bounds_.begin(), bounds_.end(), holds_target)) {
        fault = "which is outside the package";
    } else {
        return;
    }
    throw InputError(link.string(), "is a link to " + text.string() + ", " + fault,
                     "Replace it with a copy, or with a relative link to a file in the package. A "
                     "folder's links may also stay within its contest: its git work tree, or a "
                     "folder with contest.yaml or problems.yaml");
}

void Tree::check_depth(const fs::path& folder, int depth) {
    // Found at once, since the kernel may give up on a long chain of links before we do.
    std::error_code ignored;
    fs::path above = folder;
    const int levels = fs::is_symlink(folder, ignored) ? depth : 0;
    for (int level = 0; level < levels; ++level) {
        above = above.parent_path();
        if (fs::equivalent(folder, above, ignored))
            throw InputError(folder.string(), "is a link that leads in a circle", "Remove it");
    }
    if (depth <= deepest_folder) return;
    throw InputError(folder.string(),
                     "lies more than " + std::to_string(deepest_folder) + " folders deep",
                     "Remove the link that leads in a circle, or flatten the folders");
}

std::vector<TreeEntry> Tree::list(const fs::path& folder) const {
    std::vector<TreeEntry> entries;
    for (const fs::directory_entry& entry : list_folder(folder)) {
        if (++entries_seen_ > most_entries) {
            throw InputError(folder.string(),
                             "the package has more than " + std::to_string(most_entries) + " files",
                             "Check that it is the right folder");
        }
        std::string name = entry.path().filename();
        if (is_litter(name)) continue;
        if (names_ == Names::icpc && !is_allowed_name(name)) {
            if (!name.ends_with('~')) ignored_.insert(entry.path());
            continue;
        }
        if (entry.is_symlink()) check_link(entry.path());
        if (!entry.is_directory() && !entry.is_regular_file()) {
            throw InputError(entry.path().string(), "is neither a file nor a folder", "Remove it");
        }
        entries.push_back({entry.path(), std::move(name), entry.is_directory()});
    }
    return entries;
}

void Tree::add_files(const fs::path& folder, const std::string& prefix, int depth,
                     std::vector<TreeEntry>& files) const {
    check_depth(folder, depth);
    for (const TreeEntry& entry : list(folder)) {
        if (entry.is_folder) {
            add_files(entry.path, prefix + entry.name + "/", depth + 1, files);
        } else {
            files.push_back({entry.path, prefix + entry.name});
        }
    }
}

std::vector<TreeEntry> Tree::list_files(const fs::path& folder) const {
    std::vector<TreeEntry> files;
    add_files(folder, "", 0, files);
    return files;
}

std::optional<fs::path> Tree::find(const fs::path& folder, const fs::path& relative) const {
    const fs::path normal = relative.lexically_normal();
    if (normal.is_absolute() || (!normal.empty() && *normal.begin() == "..") ||
        std::ranges::count(normal, ".git") > 0) {
        throw InputError((folder / relative).string(), "lies outside the package",
                         "Name a file by its path within the package");
    }
    fs::path found = folder;
    std::error_code ignored;
    for (const fs::path& part : normal) {
        if (!fs::is_directory(found, ignored)) return std::nullopt;
        fs::path next = found / part;
        if (!fs::exists(fs::symlink_status(next, ignored))) {
            const std::vector<fs::directory_entry> entries = list_folder(found);
            const auto named = [&entries](const std::string& name) {
                return std::ranges::find(entries, to_lower(name),
                                         [](const fs::directory_entry& entry) {
                                             return to_lower(entry.path().filename().native());
                                         });
            };
            const auto match = named(part);
            if (match == entries.end()) {
                const auto as_text = named(part.native() + ".txt");
                if (as_text != entries.end() && part.native().find('.') != std::string::npos)
                    refuse_hidden_suffix(*as_text);
                return std::nullopt;
            }
            next = match->path();
        }
        if (fs::is_symlink(next)) check_link(next);
        found = std::move(next);
    }
    return found;
}

std::optional<fs::path> Tree::find_yaml(const fs::path& folder, const std::string& stem) const {
    if (auto file = find(folder, stem + ".yaml")) return file;
    return find(folder, stem + ".yml");
}

}  // namespace judge::package
