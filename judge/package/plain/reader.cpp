#include "package/plain/reader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/cms/reader.hpp"
#include "package/icpc/domjudge.hpp"
#include "package/library_checker/repository.hpp"
#include "package/plain/foreign.hpp"
#include "package/plain/pairing.hpp"
#include "package/plain/samples.hpp"
#include "package/sources.hpp"
#include "package/tps/reader.hpp"
#include "package/tree.hpp"

namespace judge::package {
namespace {

// The format that `file` holds the settings of, among those that --plain sets aside. Or empty.
std::string format_of_settings(const fs::path& file) {
    const std::string name = to_lower(file.filename().native());
    if (has({"task.yaml", "task.yml", "task.yaml.orig"}, name) && is_cms_task(file.parent_path()))
        return "CMS";
    if (name == "problem.json" && is_tps_task(file.parent_path())) return "TPS";
    return library_checker::is_info_file(file) ? "Library Checker" : "";
}

// Its packages' tests, all taken for one problem's, would give nonsense verdicts.
void refuse_collection(const fs::path& folder, const Strings& names, bool plain) {
    for (const fs::path name : names) {
        const bool marks_a_package =
            has({"problem.yaml", "problem.xml"}, to_lower(name.filename().native())) ||
            (!plain && !format_of_settings(folder / name).empty());
        if (!name.has_parent_path() || !marks_a_package) continue;
        throw InputError(folder.string(), "is not one problem, but holds packages",
                         "Name one of them, such as " + (folder / name.parent_path()).string());
    }
}

// These would decide verdicts, if only the package that they belong to had been named.
void refuse_package_parts(const fs::path& folder, const Strings& names) {
    for (const std::string& name : names) {
        for (const std::string& part : split(to_lower(name), '/')) {
            if (!has({"output_validator", "output_validators", "testdata.yaml", "test_group.yaml"},
                     part))
                continue;
            throw InputError((folder / name).string(),
                             "belongs to an ICPC package, but there is no problem.yaml",
                             "Name the package's own folder, add one, or pass --plain");
        }
    }
}

bool is_for_validators(const std::string& name) {
    const Strings parts = split(name, '/');
    return has(parts, "invalid_input") || has(parts, "invalid_output") ||
           has(parts, "valid_output");
}

void warn_of_strays(const fs::path& folder, const Strings& strays, bool has_checker,
                    Strings& warnings) {
    Strings named;
    for (const std::string& stray : strays) {
        if (to_lower(fs::path(stray).filename().native()).starts_with("check")) {
            if (has_checker) continue;
            warnings.push_back((folder / stray).string() +
                               ": unused unless you name it with --checker.");
        } else {
            named.push_back(stray);
        }
    }
    if (named.empty()) return;
    warnings.push_back(folder.string() + ": part of no test, so ignored: " + list_some(named, 5));
}

// If only some answers are missing, or lie there under other names, they were meant to be there.
void require_answers(const fs::path& folder, const Pairing& pairing, bool has_checker) {
    if (pairing.unanswered.empty()) return;
    const fs::path input = pairing.unanswered.front().input;
    std::string remedy = "Add one, such as NAME.ans for NAME.in, or remove the input";
    const auto namesake =
        std::ranges::find(pairing.strays, fs::path(input).replace_extension(),
                          [](fs::path stray) { return stray.replace_extension(); });
    if (namesake != pairing.strays.end()) {
        remedy = "If " + *namesake + " is its answer, give it the suffix .ans; if not, remove it";
    } else if (pairing.pairs.empty() && pairing.orphans.empty()) {
        if (has_checker) return;
        remedy += ". If a checker needs no answers, name it with --checker";
    }
    throw InputError((folder / input).string(), "has no answer", remedy);
}

void add_tests(const fs::path& folder, const Pairing& pairing, Problem& problem) {
    Strings passed_over;
    for (const FilePair& pair : pairing.pairs) {
        problem.tests.push_back({pair.name, folder / pair.input, folder / pair.answer});
        for (const std::string& other : pair.other_answers)
            passed_over.push_back(other + " (for " + pair.answer + ")");
    }
    if (!passed_over.empty()) {
        problem.assumptions.push_back(
            folder.string() + ": ignored in favour of another answer: " + list_some(passed_over));
    }
    for (const FilePair& pair : pairing.unanswered)
        problem.tests.push_back({pair.name, folder / pair.input, no_answer});
    for (Test& test : problem.tests) test.sample = is_named_as_sample(test.name, problem.id);
    if (!pairing.unanswered.empty()) {
        problem.assumptions.push_back(folder.string() +
                                      ": has no answers, so the checker gets empty ones.");
    }
}

}  // namespace

Problem read_plain_folder(const ProblemFolder& place, const ReadOptions& options) {
    const fs::path& folder = place.path;
    Problem problem{.id = name_of(folder), .folders = {folder}, .case_sensitive = true};
    Strings names;
    for (const TreeEntry& file : Tree(place.bounds()).list_files(folder))
        names.push_back(file.name);
    refuse_collection(folder, names, options.plain);
    for (const std::string& name : names) {
        const std::string format = options.plain ? format_of_settings(folder / name) : "";
        if (format.empty()) continue;
        problem.assumptions.push_back((folder / name).string() + ": the settings for " + format +
                                      " are ignored, as --plain asks.");
    }
    if (const auto warning = refuse_if_foreign(folder, names, options))
        problem.assumptions.push_back(*warning);
    if (!options.plain) refuse_package_parts(folder, names);
    std::erase_if(names, is_for_validators);
    std::erase(names, "domjudge-problem.ini");
    problem.limits.time =
        read_domjudge_extras(IcpcLayout(folder, place.linked), std::nullopt, problem.warnings)
            .time_limit.value_or(problem.limits.time);

    const Pairing pairing = pair_files(names);
    require_answers(folder, pairing, options.has_checker);
    add_tests(folder, pairing, problem);
    if (problem.tests.empty()) {
        throw InputError(folder.string(), "has no tests", "Add pairs of NAME.in and NAME.ans");
    }
    for (const std::string& orphan : pairing.orphans) {
        problem.warnings.push_back((folder / orphan).string() +
                                   ": an answer with no input, ignored.");
    }
    warn_of_strays(folder, pairing.strays, options.has_checker, problem.warnings);
    problem.root.end_test = problem.tests.size();
    return problem;
}

}  // namespace judge::package
