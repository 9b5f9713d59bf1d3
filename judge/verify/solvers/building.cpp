#include "verify/solvers/building.hpp"

#include <algorithm>

#include "grade/grade.hpp"
#include "package/package.hpp"
#include "prepare/selection.hpp"
#include "toolchain/languages/detection.hpp"

namespace judge::verify {
namespace {

struct Attempt {
    BuiltSolver built;
    bool is_stray_file = false;
    /// Kept so that findings come in the solvers' order.
    std::exception_ptr failure;
};

Attempt try_to_build(const Solver& solver, VerifyContext& context) {
    Attempt attempt{.built = {.solver = &solver}};
    Source& source = attempt.built.source;
    try {
        source = package::read_solver(solver, context.problem);
        attempt.is_stray_file =
            source.language.empty() &&
            toolchain::is_stray_file(source, context.grading.compiler().languages());
        if (attempt.is_stray_file) return attempt;
        grade::require_host_for(source, context.problem, context.grading);
        attempt.built.runnable = grade::build_submission(context.problem, source, context.grading);
    } catch (const std::exception&) {
        attempt.failure = std::current_exception();
    }
    return attempt;
}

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

std::vector<BuiltSolver> build_solvers(VerifyContext& context, const Strings& patterns) {
    std::vector<const Solver*> solvers;
    for (const Solver& solver : context.problem.solvers) {
        if (is_chosen(solver, patterns)) solvers.push_back(&solver);
    }
    std::vector<Attempt> attempts(solvers.size());
    context.grading.pool().for_each(solvers.size(), [&](std::size_t index) {
        attempts[index] = try_to_build(*solvers[index], context);
    });
    std::vector<BuiltSolver> usable;
    for (auto& [built, is_stray_file, failure] : attempts) {
        const Subject subject{built.solver->name, built.solver->path};
        if (failure) {
            report_failure(failure, subject, context.findings);
        } else if (is_stray_file) {
            context.findings.warning("package-oddity", subject,
                                     "is not a program, so it is not run. Give it its language's "
                                     "suffix, or move it away.");
        } else {
            usable.push_back(std::move(built));
        }
    }
    return usable;
}

}  // namespace judge::verify
