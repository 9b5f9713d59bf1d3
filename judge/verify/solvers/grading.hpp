// Grades one solver on as many tests as its expectations need, or under `--quick` on fewer.
#pragma once

#include "verify/solvers/building.hpp"
#include "verify/solvers/deciding_tests.hpp"
#include "verify/solvers/runs.hpp"

namespace judge::verify {

class SolverGrading {
public:
    /// It takes one of the stage's steps for each test of the problem.
    SolverGrading(const BuiltSolver& built, VerifyContext& context, SolverRuns& runs,
                  Progress::Stage& stage);
    SolverGrading(const SolverGrading&) = delete;
    SolverGrading& operator=(const SolverGrading&) = delete;
    ~SolverGrading();

    /// Stops early, as a contest would, unless an expectation needs more.
    Verdict in_full(bool all_tests);
    /// Stops once the promise is shown, and says what that leaves out. A solver that seems to miss
    /// its promise is graded in full, so this finds no fault that `in_full` would not.
    Verdict quickly(DecidingTests& last_time, Unchecked& unchecked);

private:
    grade::TestRunner counting(grade::TestRunner runner);
    Verdict grade_with(grade::Options options);
    Verdict as_far_as_expected(const grade::TestRunner& runner, bool all_tests);
    void run_into(Verdict& verdict, std::size_t test, const grade::TestRunner& runner);
    void look_for_margin(const Expectation& expectation, Verdict& verdict);
    void search(DecidingTests& last_time, const grade::TestRunner& runner, Verdict& verdict);
    bool keeps_its_promise(const Verdict& verdict) const;

    const BuiltSolver& built_;
    const Solver& solver_;
    const grade::PreparedProblem& problem_;
    VerifyContext& context_;
    SolverRuns& runs_;
    Progress::Stage& stage_;
    std::mutex mutex_;
    std::set<const Test*> counted_;
};

}  // namespace judge::verify
