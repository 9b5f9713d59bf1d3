#include "verify/verify.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "package/contest_links.hpp"
#include "package/sources.hpp"
#include "prepare/generate.hpp"
#include "verify/audit/checker.hpp"
#include "verify/audit/data.hpp"
#include "verify/audit/inputs.hpp"
#include "verify/audit/probing.hpp"
#include "verify/audit/recipes.hpp"
#include "verify/audit/scores.hpp"
#include "verify/baseline.hpp"
#include "verify/solvers/regression.hpp"

namespace judge::verify {
namespace {

// The readers' complaints start with the file that they are about.
Subject subject_of(const std::string& complaint, const std::string& fallback) {
    std::error_code ignored;
    const fs::path file = complaint.substr(0, complaint.find(':'));
    return fs::exists(file, ignored) ? Subject{package::name_of(file), file} : Subject{fallback};
}

bool build_checkers(VerifyContext& context) {
    grade::ReadyProblem& problem = context.problem;
    try {
        prepare::build_programs(problem, context.grading);
        return true;
    } catch (const JudgeError& error) {
        const bool checkers_built = problem.built_checkers.size() == problem.checkers.size();
        const Source& source = !checkers_built ? problem.checkers[problem.built_checkers.size()]
                               : problem.interactor && !problem.built_interactor
                                   ? *problem.interactor
                                   : problem.scorer.value();
        context.findings.error(
            "checker-failed", {source.name, source.path},
            with_remedy(error.what(), "No solver can be graded until it builds"));
        return false;
    }
}

bool make_tests(VerifyContext& context) {
    const auto on_changed = [&context](const Test& test, const std::string& message) {
        context.findings.error("data-changed", {test.name, test.input}, message);
    };
    try {
        prepare::generate_tests(context.problem, context.grading, {!context.use_cache, on_changed});
        return true;
    } catch (const JudgeError& error) {
        context.findings.error(
            "generator-failed", {"generated tests"},
            with_remedy(error.what(), "Nothing can be checked until every test can be made"));
        return false;
    }
}

void examine(VerifyContext& context, const Options& options, ProblemReport& report) {
    audit_scores(context);
    const bool can_check = build_checkers(context);
    audit_saved_tests(context);
    // An interactor is needed to make the answers.
    if ((!can_check && context.problem.interactor && context.problem.answer_maker) ||
        !make_tests(context))
        return;
    audit_data(context);
    audit_inputs(context);
    if (!can_check) return;

    const bool solvers_pass = run_solvers(context, options.all_tests, report);
    CheckerCalls calls(context);
    audit_answers(context, calls, solvers_pass);
    probe_checker(context, calls);
    calls.save();
}

// One finding for each target, since a whole folder of tests can be linked one by one.
void warn_of_contest_links(const Problem& problem, Findings& findings) {
    std::set<fs::path> targets;
    for (const auto& [link, target] : problem.contest_links) {
        if (!package::is_read_by_judges(link, problem) || !targets.insert(target).second) continue;
        findings.warning("package-oddity", {link.filename(), link},
                         with_remedy("is a link to " + shown_path(target).string() +
                                         ", outside the package, which other judges may refuse",
                                     "Give them what 'judge export' writes, which holds a copy"));
    }
}

}  // namespace

ProblemReport verify_problem(const fs::path& path, const Options& options,
                             grade::Context& grading) {
    std::error_code ignored;
    ProblemReport report{.problem =
                             escape_line(fs::is_directory(path, ignored) ? package::name_of(path)
                                                                         : path.stem().native())};
    report.path = escape_line(shown_path(path).native());
    Findings findings(path, report.findings);
    try {
        grade::ReadyProblem problem{prepare::load_quietly(path, options.overrides, Reading::whole)};
        report.problem = escape_line(problem.id);
        findings.locate(problem, grading.cache().root());
        // As findings, they need no repeating in each solver's verdict.
        for (const std::string& warning : std::exchange(problem.warnings, {}))
            findings.warning("package-oddity", subject_of(warning, problem.id), warning);
        for (const std::string& assumption : problem.assumptions) log::warning(assumption);
        warn_of_contest_links(problem, findings);
        VerifyContext context{problem, grading, findings, options.use_cache};
        examine(context, options, report);
        if (options.baseline) compare_with_baseline(*options.baseline, problem, report, findings);
    } catch (const InputError& error) {
        findings.error("package-invalid", subject_of(error.what(), report.problem), error.what());
    } catch (const std::exception& error) {
        findings.judge_error({report.problem}, error.what());
    }
    std::ranges::stable_sort(report.findings, std::greater(), &Finding::severity);
    report.ok = options.strict ? report.findings.empty() : report.count(Severity::error) == 0;
    return report;
}

}  // namespace judge::verify
