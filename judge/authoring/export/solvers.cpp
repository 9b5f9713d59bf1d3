// Writes `submissions`, and restates expectations in the terms of `submissions.yaml`.
#include <algorithm>
#include <array>

#include "authoring/export/parts.hpp"
#include "authoring/export/portable.hpp"
#include "authoring/export/yaml_map.hpp"
#include "package/expectations.hpp"
#include "package/icpc/glob.hpp"
#include "package/names.hpp"
#include "package/package.hpp"
#include "package/tree.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::authoring {
namespace {

using enum Status;

constexpr const char* rules_file = "submissions/submissions.yaml";

// The format knows four verdicts.
Strings coarse_names(const Statuses& statuses) {
    Strings names;
    for (const Status status : statuses) {
        const std::string name = judge::name_of(status == mle ? rte : status);
        if (status != je && !has(names, name)) names.push_back(name);
    }
    return names;
}

// Legacy folders and Polygon's tags are content with the overall verdict, whatever later tests
// get. The folders of 2025-09 are not, unless they are told.
YamlMap lenient_folder_rules(const Strings& folders) {
    YamlMap rules;
    for (const auto& [folder, verdict] : {std::pair{"wrong_answer", "WA"},
                                          {"time_limit_exceeded", "TLE"},
                                          {"run_time_error", "RTE"}}) {
        if (!has(folders, folder)) continue;
        // BAPCtools replaces the folder's whole rule, so what is required is said again.
        rules.map(
            folder,
            YamlMap().texts("permitted", {"AC", "WA", "TLE", "RTE"}).texts("required", {verdict}));
    }
    return rules;
}

std::string folder_for_tag(const Solver& solver) {
    if (solver.accepted) return "accepted";
    for (const Expectation& expectation : solver.expectations) {
        if (!expectation.scope.empty()) continue;
        if (expectation.required == Statuses{wa}) return "wrong_answer";
        if (expectation.required == Statuses{tle}) return "time_limit_exceeded";
        if (expectation.required == Statuses{mle} || expectation.required == Statuses{rte})
            return "run_time_error";
        if (!expectation.required.empty() || !expectation.overall.empty()) return "rejected";
    }
    return "other";
}

YamlMap expectation_keys(const Expectation& expectation) {
    YamlMap keys;
    if (expectation.overall.empty() && !expectation.permitted.empty())
        keys.texts("permitted", coarse_names(expectation.permitted));
    const Statuses& required =
        expectation.required.empty() ? expectation.overall : expectation.required;
    if (!required.empty()) keys.texts("required", coarse_names(required));
    return keys;
}

YamlMap rule_for_tags(const Solver& solver, const std::string& folder, const Job& job) {
    YamlMap rule;
    for (const Expectation& expectation : solver.expectations) {
        if (!expectation.scope.empty()) {
            rule.map(expectation.scope, expectation_keys(expectation));
        } else if (has({"rejected", "other", "partially_accepted"}, folder)) {
            rule = expectation_keys(expectation);
        }
    }
    if (solver.language.empty()) return rule;
    // The format has no codes for our variants.
    const std::string code = family_of(solver.language, job.languages);
    if (code != solver.language) {
        job.contents.note("submissions: the format cannot say that a solver is " + solver.language +
                          ", so it becomes " + code + ". Here, --use " + code + "=" +
                          solver.language + " undoes that.");
    }
    if (code != job.languages.claimant(solver.name)) rule.text("language", code);
    return rule;
}

std::string solver_folder_of(const std::string& name) {
    return to_lower(name.substr(0, name.find('/')));
}

// The tags that can state the whole submission's verdict.
constexpr std::array verdict_tags{"@expected_results@", "@expected_score@"};

// The tags of a solver that is now AC would be false. Their expectation is restated test by test.
Bytes without_verdict_tags(const Bytes& source) {
    std::string text(source.view());
    const std::string lower = to_lower(text);
    for (const std::string_view tag : verdict_tags) {
        const std::size_t start = lower.find(tag);
        if (start == std::string::npos) continue;
        const std::size_t value = lower.find_first_not_of(": \t", start + tag.size());
        if (value != std::string::npos && is_letter(lower[value])) text[start] = ' ';
    }
    return Bytes(std::move(text));
}

class SolverWriter {
public:
    SolverWriter(const Job& job, const Acceptances& acceptances)
        : job_(job), solvers_(job.problem.solvers), acceptances_(acceptances) {}

    std::string add_polygon_solvers() {
        Strings folders;
        YamlMap rules;
        for (const Solver& solver : solvers_) {
            const std::string name = add(solver, folder_for_tag(solver));
            folders.push_back(solver_folder_of(name));
            rules.map(name, rule_for_tags(solver, folders.back(), job_));
        }
        return (job_.legacy() ? "" : lenient_folder_rules(folders).str()) + rules.str();
    }

    // Tests and groups keep their names, so the jury's own rules still fit unless a solver moves.
    std::string add_icpc_solvers() {
        Strings folders;
        for (const Solver& solver : solvers_) {
            add(solver, solver.name.substr(0, solver.name.find('/')));
            folders.push_back(solver_folder_of(solver.name));
        }
        const auto folder = job_.origin.part("submissions");
        if (!folder) return "";
        const auto file = package::Tree::of(job_.problem).find_yaml(*folder, "submissions");
        const bool needs_leniency = !job_.legacy() && job_.problem.format == Format::icpc_legacy;
        if (!needs_leniency && std::ranges::equal(solvers_, names_, {}, &Solver::name))
            return file ? std::string(Yaml::read(*file).view()) : "";

        const Yaml old_rules = file ? Yaml::load(*file) : Yaml();
        rules_ = needs_leniency ? lenient_folder_rules(folders) : YamlMap();
        for (const auto& [pattern, rule] : old_rules.entries()) carry_over(pattern, rule);
        for (std::size_t index = 0; index < solvers_.size(); ++index)
            restate_expectations(solvers_[index], names_[index], old_rules);
        return rules_.str();
    }

private:
    // In the legacy format, only `accepted` and `partially_accepted` are for solvers that get AC.
    std::string folder_for(const Solver& solver, const std::string& folder) const {
        const auto found = acceptances_.find(solver.name);
        if (found == acceptances_.end() || has({"accepted", "other"}, to_lower(folder)))
            return folder;
        if (found->second) return "partially_accepted";
        return to_lower(folder) == "partially_accepted" ? "rejected" : folder;
    }

    std::string add(const Solver& solver, const std::string& old_folder) {
        const std::string folder = folder_for(solver, old_folder);
        const std::string file = package::allowed_name(solver.path.filename().native());
        std::string name = folder + "/" + file;
        const auto is_taken = [&] {
            return has(names_, name) ||
                   (name != solver.name &&
                    std::ranges::find(solvers_, name, &Solver::name) != solvers_.end());
        };
        while (is_taken()) name.insert(folder.size() + 1, package::allowed_name(old_folder) + "-");
        names_.push_back(name);

        const std::string path = "submissions/" + name;
        // With its constants filled in, since BAPCtools leaves those of a submission alone.
        std::vector<SourceFile> files =
            portable_solver_files(job_, package::read_solver(solver, job_.problem), path);
        if (folder != old_folder) {
            const bool scores = folder == "partially_accepted";
            job_.contents.note(path + ": moved from " + old_folder + "/, as it is " +
                               (scores ? "AC" : "not AC") + " in this package.");
            for (SourceFile& part : files) {
                if (scores) part.contents = without_verdict_tags(part.contents);
            }
        }
        if (files.size() > 1 || fs::is_directory(solver.path)) {
            job_.contents.add(path, files);
        } else {
            job_.contents.add(path, files.front().contents);
        }
        return name;
    }

    // Braces make another key that matches the same solvers.
    std::string free_key(std::string pattern) const {
        while (rules_.holds(pattern)) pattern = "{" + pattern + "}";
        return pattern;
    }

    // A rule goes on applying to the same solvers, by name if its pattern no longer picks them.
    void carry_over(const std::string& pattern, const Yaml& rule) {
        if (package::expectation_of_folder(pattern, job_.problem)) {
            rules_.copy(pattern, rule);
            return;
        }
        const package::Glob glob(pattern);
        Strings meant;
        bool still_fits = true;
        for (std::size_t index = 0; index < solvers_.size(); ++index) {
            const bool matched = glob.matches(solvers_[index].name);
            if (matched) meant.push_back(names_[index]);
            still_fits &= matched == glob.matches(names_[index]);
        }
        for (const std::string& key : still_fits ? Strings{pattern} : meant)
            rules_.copy(free_key(key), rule);
    }

    // What a moved solver's folder and tags stated becomes a rule of its own.
    void restate_expectations(const Solver& solver, const std::string& name,
                              const Yaml& old_rules) {
        const std::string folder = solver_folder_of(solver.name);
        if (folder == solver_folder_of(name)) return;
        if (const auto expectation = package::expectation_of_folder(folder, job_.problem)) {
            YamlMap rule = expectation_keys(*expectation);
            for (const auto& [key, value] : old_rules[folder].entries()) rule.copy(key, value);
            rules_.map(free_key(name), rule);
        }
        for (const Expectation& expectation : solver.expectations) {
            if (expectation.origin.starts_with("its @") && expectation.scope.empty() &&
                !expectation.overall.empty()) {
                rules_.map(free_key(name), expectation_keys(expectation));
            }
        }
    }

    const Job& job_;
    const std::vector<Solver>& solvers_;
    const Acceptances& acceptances_;
    /// Of the solvers written so far, in the package.
    Strings names_;
    YamlMap rules_;
};

}  // namespace

void add_solvers(const Job& job, const Acceptances& acceptances) {
    SolverWriter writer(job, acceptances);
    const std::string rules =
        job.problem.is_icpc() ? writer.add_icpc_solvers() : writer.add_polygon_solvers();
    if (job.problem.solvers.empty())
        job.contents.note("submissions: the problem has none, but the format asks for one.");
    if (rules.empty()) return;
    job.contents.add(rules_file, rules);
    if (!job.legacy()) return;
    job.contents.note(
        std::string(rules_file) +
        ": kept for this judge. Tools for the legacy format go by the folders alone.");
}

}  // namespace judge::authoring
