#include "authoring/harden/new_files.hpp"

#include <algorithm>
#include <ranges>

#include "authoring/export/yaml_map.hpp"
#include "base/error.hpp"
#include "base/saving.hpp"
#include "package/icpc/layout.hpp"

namespace judge::authoring {
namespace {

std::string group_folder_of(const std::string& test, const Problem& problem) {
    if (problem.is_icpc())
        return test.starts_with("sample/") ? "secret" : fs::path(test).parent_path();
    const auto index = static_cast<std::size_t>(
        std::ranges::find(problem.tests, test, &Test::name) - problem.tests.begin());
    for (const Group& group : problem.root.subgroups) {
        if (group.first_test <= index && index < group.end_test)
            return replace_all(group.name, ".", "_");
    }
    return "";
}

}  // namespace

void require_extensible(const Problem& problem) {
    const char* cause = problem.archived ? "is an archive, which cannot be written to"
                        : !problem.is_icpc()
                            ? "is not an ICPC package, so new files would not become its tests"
                        : !problem.generators_yaml.empty()
                            ? "has its tests made by generators.yaml, which the judge only reads"
                            : nullptr;
    if (cause != nullptr)
        throw InputError(problem.id, cause,
                         "Name a folder for the new tests with --out, and add them from there");
}

NewTestFiles::~NewTestFiles() {
    std::error_code ignored;
    for (const fs::path& path : std::views::reverse(made_)) fs::remove(path, ignored);
}

void NewTestFiles::write(const fs::path& file, std::string_view contents) {
    const auto end = std::ssize(made_);
    for (fs::path path = file; !path.empty() && !fs::exists(path); path = path.parent_path())
        made_.insert(made_.begin() + end, path);
    save_file(file, contents);
}

AddedTest NewTestFiles::add(const verify::ProposedTest& test) {
    const fs::path group = fs::path(group_folder_of(test.beside, problem_)).relative_path();
    for (int number = 1;; ++number) {
        const std::string name =
            group / ((number < 10 ? "hardened-0" : "hardened-") + std::to_string(number));
        const std::string stem =
            out_.empty() ? package::IcpcLayout(problem_).place_of_test(name) : out_ / name;
        const auto exists = [&stem](const char* suffix) {
            return fs::exists(fs::symlink_status(stem + suffix));
        };
        AddedTest added{name, stem + ".in", stem + ".ans", test.input.view().size(), test.purposes};
        // An earlier run has written it there.
        if (!out_.empty() && fs::is_regular_file(added.input) &&
            fs::is_regular_file(added.answer) &&
            read_file(added.input).view() == test.input.view() &&
            read_file(added.answer).view() == test.answer.view())
            return added;
        if (std::ranges::any_of(std::array{"", ".in", ".ans", ".yaml", ".desc"}, exists) ||
            std::ranges::count(problem_.tests, name, &Test::name) > 0)
            continue;
        // The input goes last, since that is what makes it a test.
        const std::string description = "It " + join(test.purposes, "\nIt ");
        if (problem_.format == Format::icpc) {
            write(stem + ".yaml", YamlMap().text("description", description).str());
        } else {
            write(stem + ".desc", description + "\n");
        }
        write(stem + ".ans", test.answer.view());
        write(stem + ".in", test.input.view());
        return added;
    }
}

}  // namespace judge::authoring
