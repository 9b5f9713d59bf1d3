#include "package/icpc/layout.hpp"

#include <map>

#include "base/error.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

fs::path repository_of(const fs::path& root) {
    // As typed if possible, so that messages show the user's own paths.
    for (fs::path path : {root.lexically_normal(), fs::canonical(root)}) {
        if (!path.has_filename()) path = path.parent_path();
        if (path.parent_path().filename() != "problems") continue;
        const fs::path repository = path.parent_path().parent_path();
        return repository.empty() ? "." : repository;
    }
    return {};
}

std::vector<fs::path> folders_of(const fs::path& root, const fs::path& repository) {
    std::vector<fs::path> folders{root};
    // A whole package that merely sits in a folder called "problems" is not split.
    const auto holds_part = [&](const char* home) {
        return fs::exists(fs::symlink_status(repository / home / name_of(root)));
    };
    if (repository.empty() ||
        !(holds_part("solvers") || holds_part("checkers") || holds_part("testdata"))) {
        return folders;
    }
    for (const char* name : {"problems", "solvers", "checkers", "testdata"}) {
        folders.push_back(repository / name);
    }
    return folders;
}

std::vector<fs::path> joined(std::vector<fs::path> first, const std::vector<fs::path>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

}  // namespace

bool is_read_for_grading(const std::string& name) {
    static const Strings parts = split_words(
        "problem.yaml problem.yml problem.xml domjudge-problem.ini .timelimit data submissions "
        "output_validator output_validators graders include generators tests");
    return has(parts, to_lower(name));
}

IcpcLayout::IcpcLayout(const fs::path& root, const std::vector<fs::path>& linked)
    : root_(root),
      repository_(repository_of(root)),
      folders_(folders_of(root, repository_)),
      tree_(joined(folders_, linked), Tree::Names::icpc) {}

IcpcLayout::IcpcLayout(const Problem& problem) : IcpcLayout(problem.folder) {
    tree_ = Tree(problem.folders);
}

std::vector<fs::path> IcpcLayout::own_folders() const {
    std::vector<fs::path> own{root_};
    for (std::size_t home = 1; home < folders_.size(); ++home) {
        if (folders_[home].filename() != "problems") own.push_back(folders_[home] / name_of(root_));
    }
    if (folders_.size() > 1 && library()) own.push_back(*library());
    return own;
}

std::optional<fs::path> IcpcLayout::part(const std::string& name) const {
    static const std::map<std::string, std::string> split_homes{
        {"submissions", "solvers"}, {"output_validator", "checkers"}, {"data", "testdata"}};
    auto inside = tree_.find(root_, name);
    const auto home = split_homes.find(name);
    if (folders_.size() == 1 || home == split_homes.end()) return inside;

    const auto outside = tree_.find(repository_ / home->second, name_of(root_));
    if (inside && outside && !fs::equivalent(*inside, *outside)) {
        throw InputError(inside->string(), "the same part is also at " + outside->string(),
                         "Keep one of the two");
    }
    return outside ? outside->lexically_normal() : inside;
}

std::optional<fs::path> IcpcLayout::library() const {
    fs::path folder = repository_ / "checkers" / "lib";
    if (repository_.empty() || !fs::is_directory(folder)) return std::nullopt;
    return folder;
}

fs::path IcpcLayout::place_of_test(const std::string& name) const {
    // In the split layout, `testdata/ID` may be yet to be made.
    const fs::path home = folders_.size() > 1 ? folders_.back() / name_of(root_) : root_ / "data";
    const fs::path data = part("data").value_or(home);
    const std::size_t slash = name.find('/');
    const std::string top = name.substr(0, slash);
    return tree_.find(data, top).value_or(data / top) / name.substr(slash + 1);
}

}  // namespace judge::package
