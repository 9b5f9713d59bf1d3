#include "verify/verify.hpp"

#include <algorithm>
#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "grade/building.hpp"
#include "package/contest_links.hpp"
#include "package/sources.hpp"
#include "prepare/jury_program.hpp"
#include "verify/audit/checker.hpp"
#include "verify/audit/data.hpp"
#include "verify/audit/inputs.hpp"
#include "verify/audit/probing.hpp"
#include "verify/audit/recipes.hpp"
#include "verify/audit/scores.hpp"
#include "verify/audit/statements.hpp"
#include "verify/baseline.hpp"
#include "verify/solvers/building.hpp"
#include "verify/solvers/regression.hpp"

namespace judge::verify {
namespace {

// The readers' complaints start with the file that they are about.
Subject subject_of(const std::string& complaint, const std::string& fallback) {
    std::error_code ignored;
    const fs::path file = complaint.substr(0, complaint.find(':'));
    return fs::exists(file, ignored) ? Subject{package::name_of(file), file} : Subject{fallback};
}

// Says why, unless the tests have been made.
bool report_faults(const grade::PreparedProblem& problem, Findings& findings) {
    bool has_tests = true;
    for (const grade::Fault& fault : problem.faults()) {
        if (!fault.program_name.empty()) {
            findings.error(
                "checker-failed", {fault.program_name, fault.program_path},
                with_remedy(fault.message.jury, "No solver can be graded until it builds"));
            continue;
        }
        has_tests = false;
        // Making the answers can need the very program that did not build.
        if (&fault != &problem.faults().front() &&
            fault.message == problem.faults().front().message)
            continue;
        findings.error(
            "generator-failed", {"generated tests"},
            with_remedy(fault.message.jury, "Nothing can be checked until every test can be made"));
    }
    return has_tests;
}

std::vector<const Source*> compiled_validators(const Problem& problem) {
    std::vector<const Source*> programs;
    for (const auto& [source, kind] : problem.validators) {
        if (kind != InputValidator::Kind::checktestdata && kind != InputValidator::Kind::viva)
            programs.push_back(&source);
    }
    return programs;
}

// The problem must outlive the jobs.
std::vector<BuildJob> checker_and_validator_builds(const Problem& problem,
                                                   grade::Context& grading) {
    std::vector<BuildJob> jobs;
    const auto add = [&](const Source* program, bool judges) {
        jobs.emplace_back([&problem, &grading, program, judges] {
            try {
                grading.compiler().build(
                    *program, judges ? grade::jury_build_options(problem, grading.cache())
                                     : prepare::preparing_build_options(problem, grading.cache()));
            } catch (const std::runtime_error& error) {
                log::debug(error.what());  // Its own stage will report it.
            }
        });
    };
    for (const Source* program : problem.judging_programs()) add(program, true);
    for (const Source* program : compiled_validators(problem)) add(program, false);
    return jobs;
}

// With testlib these are the slowest builds, and their own stages would take them one at a time.
void build_checkers_and_validators(const Problem& problem, grade::Context& grading) {
    const std::vector<BuildJob> jobs = checker_and_validator_builds(problem, grading);
    if (grading.pool().workers_for(jobs.size()) == 1) return;
    Progress::Stage stage(grading.progress(), "building checkers and validators", jobs.size());
    grading.pool().for_each(jobs.size(), [&](std::size_t index) {
        jobs[index]();
        stage.step();
    });
}

/// Gives the problem as its solvers were graded on it.
grade::Prepared examine(Problem read, const Options& options, grade::Context& grading,
                        Findings& findings, ProblemReport& report) {
    audit_scores(read, findings);
    if (options.deep) audit_statements(read, findings);
    // With no checker to wait for, solvers can run while the validators are being built.
    const bool validates_last = options.quick && read.compares_by_default();
    if (!validates_last) build_checkers_and_validators(read, grading);
    audit_saved_tests(read, grading, options.use_cache, findings);
    const auto on_changed = [&findings](const Test& test, const std::string& message) {
        findings.error("data-changed", {test.name, test.input}, message);
    };
    // The time limit waits for `run_solvers`, which keeps the runs that it is derived from.
    grade::Prepared problem =
        prepare::prepare_problem(std::move(read), grading,
                                 {.until = prepare::Stage::make_tests,
                                  .keep_going = true,
                                  .generation = {!options.use_cache, on_changed}});
    if (!report_faults(*problem, findings)) return problem;
    Digests digests(*problem);
    VerifyContext context{*problem, grading, findings, options.use_cache, digests};
    audit_data(context);
    const bool can_grade = problem->faults().empty();
    if (!validates_last || !can_grade) audit_inputs(context);
    if (!can_grade) return problem;

    const SolversRun solvers = run_solvers(
        context, options,
        validates_last ? checker_and_validator_builds(*problem, grading) : std::vector<BuildJob>(),
        report);
    if (validates_last) audit_inputs(context);
    CheckerCalls calls(context);
    audit_answers(context, calls, solvers.accepted_pass);
    probe_checker(context, calls);
    if (options.deep) audit_dialogues(context, calls);
    calls.save();
    grade::Prepared timed = solvers.with_time_limit ? solvers.with_time_limit : problem;
    if (!options.deep) return timed;
    VerifyContext deep{*timed, grading, findings, options.use_cache, digests};
    const StoredMeasurement measurement = measure_strength(deep, *options.deep, report);
    if (options.on_measured) options.on_measured(measurement);
    return timed;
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

void check_solver_patterns(const std::vector<fs::path>& paths, const Options& options) {
    if (options.solvers.empty()) return;
    std::vector<Solver> solvers;
    for (const fs::path& path : paths) {
        try {
            const Problem problem = prepare::load_quietly(path, options.overrides, Reading::whole);
            solvers.insert(solvers.end(), problem.solvers.begin(), problem.solvers.end());
        } catch (const InputError&) {
            return;  // Verifying it will say why, and it may hold the solver that is meant.
        }
    }
    Strings names;
    for (const Solver& solver : solvers) names.push_back(solver.name);
    for (const std::string& pattern : options.solvers) {
        const auto fits = [&pattern](const Solver& solver) { return is_chosen(solver, {pattern}); };
        if (std::ranges::any_of(solvers, fits)) continue;
        throw InputError("--solver", "'" + pattern + "' fits no solver",
                         names.empty()
                             ? "Add one to the problem, or leave out --solver"
                             : suggest(pattern, names, "The solvers are " + list_some(names, 8)));
    }
}

ProblemReport verify_problem(const fs::path& path, const Options& options,
                             grade::Context& grading) {
    std::error_code ignored;
    ProblemReport report{.problem =
                             escape_line(fs::is_directory(path, ignored) ? package::name_of(path)
                                                                         : path.stem().native())};
    report.path = escape_line(shown_path(path).native());
    report.quick = options.quick;
    Findings findings(path, report.findings);
    try {
        Problem problem = prepare::load_quietly(path, options.overrides, Reading::whole);
        report.problem = escape_line(problem.id);
        findings.locate(problem, grading.cache().root());
        // As findings, they need no repeating in each solver's verdict.
        for (const std::string& warning : std::exchange(problem.warnings, {}))
            findings.warning("package-oddity", subject_of(warning, problem.id), warning);
        for (const std::string& assumption : problem.assumptions) log::warning(assumption);
        warn_of_contest_links(problem, findings);
        const grade::Prepared graded =
            examine(std::move(problem), options, grading, findings, report);
        if (options.baseline)
            compare_with_baseline(*options.baseline, *graded, options.solvers, report, findings);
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
