#include "package/package.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/archive.hpp"
#include "package/cms/reader.hpp"
#include "package/contest_links.hpp"
#include "package/icpc/constants.hpp"
#include "package/icpc/reader.hpp"
#include "package/library_checker/reader.hpp"
#include "package/library_checker/repository.hpp"
#include "package/locate.hpp"
#include "package/plain/foreign.hpp"
#include "package/plain/reader.hpp"
#include "package/polygon/reader.hpp"
#include "package/sources.hpp"
#include "package/tps/reader.hpp"

namespace judge::package {
namespace {

using Reader = Problem (*)(const ProblemFolder&, const ReadOptions&);

// Null for a folder that is no package, and so can only be a plain one.
Reader package_reader(const fs::path& folder) {
    // The reader checks where links lead.
    const Tree tree({"/"});
    const auto holds = [&](const char* name) { return tree.find(folder, name).has_value(); };
    if ((holds("problem.xml") || holds("problem.xml.polygon")) &&
        !(holds("problem.yaml") && holds("data")))
        return read_polygon_package;
    if (!holds("problem.yaml") && library_checker::is_problem(folder))
        return read_library_checker_problem;
    // Hydro's exports have a problem.yaml of their own.
    if (holds("testdata") && !holds("data") && !holds("generators")) return nullptr;
    const bool is_icpc = holds("problem.yaml") || holds("problem.yml") ||
                         (holds("domjudge-problem.ini") && holds("data")) ||
                         (holds("data/secret") && holds("submissions"));
    if (is_icpc) return read_icpc_package;
    if (is_cms_task(folder)) return read_cms_task;
    return is_tps_task(folder) ? read_tps_task : nullptr;
}

// With --plain, the pairs that a jury's own script has made are graded in place of its settings.
Reader chosen_reader(const fs::path& folder, const ReadOptions& options) {
    const Reader reader = package_reader(folder);
    const bool gives_way = reader == read_cms_task || reader == read_tps_task ||
                           reader == read_library_checker_problem;
    return options.plain && gives_way ? nullptr : reader;
}

// Archivers often wrap a problem in one more folder, perhaps with a note beside it.
fs::path unwrap(const fs::path& folder) {
    if (package_reader(folder) != nullptr) return folder;
    std::vector<fs::directory_entry> entries = list_folder(folder);
    std::erase_if(entries,
                  [](const auto& entry) { return is_litter(entry.path().filename().native()); });
    const std::size_t count = entries.size();
    std::erase_if(entries,
                  [](const auto& entry) { return entry.is_symlink() || !entry.is_directory(); });
    if (entries.size() != 1) return folder;
    return count == 1 || package_reader(entries.front()) != nullptr ? unwrap(entries.front())
                                                                    : folder;
}

Problem read_folder(const fs::path& folder, const std::vector<ContestLink>& links,
                    const ReadOptions& options) {
    const Reader reader = chosen_reader(folder, options);
    const ProblemFolder place{folder, targets_of(links)};
    Problem problem = (reader != nullptr ? reader : read_plain_folder)(place, options);
    problem.folder = folder;
    problem.folders.insert(problem.folders.end(), place.linked.begin(), place.linked.end());
    problem.contest_links = links;
    return problem;
}

Problem read_archive(const fs::path& archive, const ReadOptions& options) {
    const cache::Entry entry = unpack(archive, cache::Cache::from_environment());
    const fs::path unpacked = entry.path / unpacked_folder;
    const auto as_the_user_knows_it = [&](const std::string& message) {
        return replace_all(message, unpacked.native(), archive.native());
    };
    try {
        const fs::path folder = unwrap(unpacked);
        Problem problem = read_folder(folder, {}, options);
        problem.archived = true;
        if (problem.id == name_of(folder)) problem.id = archive.stem();
        for (Strings* texts : {&problem.warnings, &problem.assumptions}) {
            for (std::string& text : *texts) text = as_the_user_knows_it(text);
        }
        if (has_guessed_names(entry)) problem.assumptions.push_back(guessed_names_warning(archive));
        problem.folders.push_back(archive);
        problem.held.push_back(entry.hold);
        return problem;
    } catch (const InputError& error) {
        throw InputError(as_the_user_knows_it(error.what()));
    }
}

bool same_files(const Source& left, const Source& right) {
    return std::equal(left.files.begin(), left.files.end(), right.files.begin(), right.files.end(),
                      [](const SourceFile& first, const SourceFile& second) {
                          return first.name == second.name &&
                                 first.contents.view() == second.contents.view();
                      });
}

}  // namespace

bool is_package(const fs::path& path) {
    if (fs::is_directory(path)) return package_reader(path) != nullptr;
    return is_archive(path);
}

bool is_olympiad_task(const fs::path& folder) {
    const Reader reader = package_reader(folder);
    return reader == read_cms_task || reader == read_tps_task;
}

Problem read_problem(const fs::path& path, const ReadOptions& options) try {
    if (fs::is_directory(path)) {
        const fs::path inner = unwrap(path);
        const fs::path folder = chosen_reader(inner, options) != nullptr ? inner : path;
        return read_folder(folder, find_contest_links(folder, options.contest), options);
    }
    if (is_package(path)) return read_archive(path, options);
    if (suffix_of(path) == ".xml") refuse_if_foreign(path.parent_path(), {path.filename()}, {});
    throw InputError(path.string(), "is not a problem",
                     "Name the problem's folder, .zip or .kpp first, and the other files after it");
} catch (const fs::filesystem_error& error) {
    throw InputError(error.path1().string(), error.code().message(), "Make it readable");
}

Source read_solver(const Solver& solver, const Problem& problem) {
    Source source = with_constants(read_source(solver.path, Tree::of(problem)), problem.constants);
    source.is_solver = true;
    if (!solver.files.empty()) source.files = solver.files;
    source.language = solver.language;
    source.fallback_language = solver.fallback_language;
    source.entry_point = solver.entry_point;
    return source;
}

Source read_submission(const fs::path& path, const Problem& problem) {
    std::error_code ignored;
    for (const Solver& solver : problem.solvers) {
        const bool same_name = solver.path.filename() == name_of(path);
        if (same_name && fs::equivalent(solver.path, path, ignored))
            return read_solver(solver, problem);
    }
    Source source = read_source(path);
    for (const Solver& solver : problem.solvers) {
        const bool plain =
            problem.constants.empty() && solver.language.empty() && solver.entry_point.empty();
        if (plain || solver.path.filename() != source.name) continue;
        if (same_files(source, read_source(solver.path, Tree::of(problem))))
            return read_solver(solver, problem);
    }
    return source;
}

std::vector<SourceFile> read_bundled_library() {
    const fs::path folder = bundle_root() / "checkers" / "lib";
    return fs::is_directory(folder) ? read_source(folder).files : std::vector<SourceFile>();
}

}  // namespace judge::package
