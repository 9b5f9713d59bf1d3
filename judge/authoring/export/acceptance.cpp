#include "authoring/export/acceptance.hpp"

#include "authoring/export/scoring.hpp"
#include "base/error.hpp"
#include "grade/grade.hpp"
#include "package/package.hpp"
#include "prepare/prepare.hpp"

namespace judge::authoring {
namespace {

void set_scorers(Group& group) {
    group.scorer = as_scorer(group);
    for (Group& subgroup : group.subgroups) set_scorers(subgroup);
}

Status verdict_of(const Solver& solver, const grade::PreparedProblem& problem,
                  grade::Context& context) try {
    return grade::grade(problem, package::read_solver(solver, problem),
                        {.excerpted = grade::Excerpted::none}, context)
        .status;
} catch (const InputError&) {
    return Status::ce;  // Its language is unsupported, or is not installed.
}

}  // namespace

Acceptances grade_as_legacy(const Problem& problem, grade::Context& context, Contents& contents) {
    if (problem.aggregation != Aggregation::subtasks) return {};
    Problem restated = problem;
    restated.aggregation = Aggregation::legacy_scorers;
    set_scorers(restated.root);
    const grade::Prepared prepared = prepare::prepare_problem(
        std::move(restated), context, {.until = prepare::Stage::build_programs});
    Acceptances acceptances;
    for (const Solver& solver : problem.solvers) {
        if (solver.accepted || solver.expectations.empty()) continue;
        const Status verdict = verdict_of(solver, *prepared, context);
        if (verdict != Status::ce && verdict != Status::je) {
            acceptances[solver.name] = verdict == Status::ac;
        } else {
            contents.note(solver.name +
                          ": cannot be graded here. If it earns part of the score, it belongs in "
                          "partially_accepted/.");
        }
    }
    return acceptances;
}

}  // namespace judge::authoring
