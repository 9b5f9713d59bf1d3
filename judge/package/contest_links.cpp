#include "package/contest_links.hpp"

#include <algorithm>

#include "package/icpc/layout.hpp"

namespace judge::package {
namespace {

bool holds_any(const fs::path& folder, const Strings& names) {
    return std::ranges::any_of(names, [&folder](const std::string& name) {
        std::error_code ignored;
        return fs::exists(folder / name, ignored);
    });
}

// The nearest of each kind, since one repository can hold several contests, and the reverse.
std::vector<fs::path> contests_around(const fs::path& problem, const fs::path& named) {
    std::vector<fs::path> contests;
    if (!named.empty()) contests.push_back(fs::weakly_canonical(fs::absolute(named)));
    for (const Strings& marks : {Strings{".git"}, Strings{"contest.yaml", "problems.yaml"}}) {
        for (fs::path folder = problem; folder.has_relative_path(); folder = folder.parent_path()) {
            if (!holds_any(folder, marks)) continue;
            contests.push_back(folder);
            break;
        }
    }
    return contests;
}

bool lies_in_any(const fs::path& path, const std::vector<fs::path>& folders) {
    return std::ranges::any_of(
        folders, [&path](const fs::path& folder) { return is_within_work_tree(path, folder); });
}

// What cannot be read here is reported by whoever needs it.
std::vector<fs::path> relative_links_in(const fs::path& folder) {
    std::vector<fs::path> links;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        std::error_code ignored;
        if (is_litter(entry->path().filename().native())) entry.disable_recursion_pending();
        if (entry->is_symlink(ignored) && fs::read_symlink(*entry, ignored).is_relative())
            links.push_back(entry->path());
    }
    std::ranges::sort(links);
    return links;
}

}  // namespace

std::vector<ContestLink> find_contest_links(const fs::path& problem,
                                            const fs::path& named_contest) {
    const fs::path real = fs::canonical(problem);
    const std::vector<fs::path> contests = contests_around(real, named_contest);
    if (contests.empty()) return {};

    const IcpcLayout layout(problem);
    std::vector<fs::path> inside;
    for (const fs::path& folder : layout.folders()) inside.push_back(fs::weakly_canonical(folder));
    std::vector<fs::path> folders = layout.own_folders();
    std::vector<ContestLink> found;
    for (std::size_t next = 0; next < folders.size(); ++next) {
        for (const fs::path& link : relative_links_in(folders[next])) {
            std::error_code dangles;
            const fs::path target = fs::canonical(link, dangles);
            if (dangles || lies_in_any(target, inside) || !lies_in_any(target, contests) ||
                is_within(real, target))
                continue;
            found.push_back({link, target});
            if (fs::is_directory(target) && std::ranges::count(folders, target) == 0)
                folders.push_back(target);
        }
    }
    return found;
}

std::vector<fs::path> targets_of(const std::vector<ContestLink>& links) {
    std::set<fs::path> targets;
    for (const ContestLink& link : links) targets.insert(link.target);
    return {targets.begin(), targets.end()};
}

bool is_read_by_judges(const fs::path& link, const Problem& problem) {
    if (problem.is_olympiad()) return false;  // Their own tools follow links.
    const fs::path within = link.lexically_relative(problem.folder);
    if (within.empty() || *within.begin() == "..") return true;
    const std::string part = to_lower(within.begin()->native());
    if (!problem.is_icpc()) return !part.starts_with("statement");
    if (part == "generators") return !problem.generators.empty();
    return is_read_for_grading(part) || has({"input_validators", "input_format_validators"}, part);
}

}  // namespace judge::package
