#include "package/collection.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/library_checker/repository.hpp"
#include "package/package.hpp"
#include "package/tree.hpp"

namespace judge::package {
namespace {

// Enough for `contest/day/problems/problem`.
constexpr int deepest = 3;

std::vector<fs::path> visible_entries(const fs::path& folder) {
    std::vector<fs::path> paths;
    for (const fs::directory_entry& entry : list_folder(folder)) {
        const std::string name = entry.path().filename();
        if (!name.starts_with('.') && !is_litter(name)) paths.push_back(entry.path());
    }
    return paths;
}

bool has_parts_of_a_problem(const fs::path& folder) {
    return fs::is_directory(folder) &&
           std::ranges::any_of(visible_entries(folder), [](const fs::path& path) {
               return has({"data", "submissions", "problem_statement"},
                          to_lower(path.filename().native())) ||
                      suffix_of(path) == ".in";
           });
}

// One that cannot be looked into counts, so that reading it says what is wrong with it.
bool is_or_may_be_package(const fs::path& path) {
    try {
        return is_package(path);
    } catch (const InputError&) {
        return true;
    } catch (const fs::filesystem_error&) {
        return true;
    }
}

std::vector<fs::path> packages_below(const fs::path& folder, int depth) {
    const std::vector<fs::path> entries = visible_entries(folder);
    // A repository in our split layout keeps the other parts of its problems beside `problems`.
    const bool has_problems_folder =
        fs::is_directory(folder / "problems") && !is_package(folder / "problems");
    if (has_problems_folder && depth < deepest) {
        auto problems = packages_below(folder / "problems", depth + 1);
        if (!problems.empty()) return problems;
    }
    const bool among_packages = std::ranges::any_of(entries, is_or_may_be_package);
    std::vector<fs::path> found;
    for (const fs::path& entry : entries) {
        if (is_or_may_be_package(entry) || (among_packages && has_parts_of_a_problem(entry))) {
            found.push_back(entry);
        } else if (depth < deepest && fs::is_directory(entry) && !fs::is_symlink(entry)) {
            std::ranges::copy(packages_below(entry, depth + 1), std::back_inserter(found));
        }
    }
    return found;
}

}  // namespace

std::vector<fs::path> find_problems(const fs::path& path) {
    if (is_or_may_be_package(path) || !fs::is_directory(path)) return {path};
    std::vector<fs::path> found = packages_below(path, 1);
    // An archive among a problem's own files, such as its attachments, is no problem itself.
    const auto is_folder = [](const fs::path& package) { return fs::is_directory(package); };
    if (found.empty() || (has_parts_of_a_problem(path) && std::ranges::none_of(found, is_folder)))
        return {path};
    return found;
}

std::vector<fs::path> list_problems(const fs::path& folder) {
    if (library_checker::is_repository(folder)) return packages_below(folder, 1);
    std::vector<fs::path> problems;
    for (const fs::path& entry : visible_entries(folder)) {
        if (is_or_may_be_package(entry) || fs::is_directory(entry))
            std::ranges::copy(find_problems(entry), std::back_inserter(problems));
    }
    return problems;
}

}  // namespace judge::package
