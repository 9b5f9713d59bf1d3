#include "verify/solvers/building.hpp"

#include <algorithm>
#include <utility>

#include "grade/grade.hpp"
#include "package/package.hpp"
#include "prepare/selection.hpp"
#include "toolchain/languages/detection.hpp"

namespace judge::verify {
namespace {

void report_failure(const std::exception_ptr& failure, const Subject& solver, Findings& findings) {
    try {
        std::rethrow_exception(failure);
    } catch (const toolchain::LanguageError& error) {
        findings.warning(
            "language-missing", solver,
            "is not run: " + replace_all(error.what(), "with --language", "in submissions.yaml"));
    } catch (const InputError& error) {
        findings.error("unexpected-verdict", solver, std::string("cannot be run: ") + error.what());
    } catch (const JudgeError& error) {
        findings.judge_error(solver, error.what());
    }
}

}  // namespace

bool is_chosen(const Solver& solver, const Strings& patterns) {
    const auto fits = [&solver](const std::string& pattern) {
        return prepare::is_meant_by(pattern, solver.name, solver.path) ||
               pattern == fs::path(solver.name).stem();
    };
    return patterns.empty() || std::ranges::any_of(patterns, fits);
}

SolverBuilds::SolverBuilds(VerifyContext& context, const Strings& patterns) : context_(context) {
    for (const Solver& solver : context.problem.solvers) {
        if (is_chosen(solver, patterns)) attempts_.push_back({.built = {.solver = &solver}});
    }
}

void SolverBuilds::make(Attempt& attempt) try {
    const Problem& problem = context_.problem;
    Source& source = attempt.built.source;
    source = package::read_solver(*attempt.built.solver, problem);
    attempt.is_stray_file =
        source.language.empty() &&
        toolchain::is_stray_file(source, context_.grading.compiler().languages());
    if (attempt.is_stray_file) return;
    grade::require_host_for(source, problem, context_.grading);
    attempt.built.runnable = grade::build_submission(problem, source, context_.grading);
} catch (const std::exception&) {
    attempt.failure = std::current_exception();
}

const BuiltSolver* SolverBuilds::build(std::size_t index) {
    Attempt& attempt = attempts_[index];
    if (!std::exchange(attempt.is_made, true)) make(attempt);
    return attempt.built.runnable.result.ok ? &attempt.built : nullptr;
}

std::vector<BuiltSolver> SolverBuilds::finish() {
    Progress::Stage stage(context_.grading.progress(), "building solvers", size());
    context_.grading.pool().for_each(size(), [&](std::size_t index) {
        build(index);
        stage.step();
    });
    std::vector<BuiltSolver> usable;
    for (const auto& [built, is_made, is_stray_file, failure] : attempts_) {
        const Subject subject{built.solver->name, built.solver->path};
        if (failure) {
            report_failure(failure, subject, context_.findings);
        } else if (is_stray_file) {
            context_.findings.warning("package-oddity", subject,
                                      "is not a program, so it is not run. Give it its language's "
                                      "suffix, or move it away.");
        } else {
            usable.push_back(built);
        }
    }
    return usable;
}

}  // namespace judge::verify
