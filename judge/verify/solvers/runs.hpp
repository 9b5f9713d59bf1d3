// Runs the jury's solvers on tests, and remembers the results in the cache.
//
// A solver is left running past the time limit, since how far it passes the limit shows both how
// safe the limit is and whether the result can be trusted another day. What comes out is still the
// result that the limit itself would have given.
#pragma once

#include "grade/grade.hpp"
#include "verify/context.hpp"
#include "verify/result_records.hpp"
#include "verify/solvers/building.hpp"

namespace judge::verify {

class SolverRuns {
public:
    /// The problem's tests must be on disk, and its programs built.
    explicit SolverRuns(VerifyContext& context);

    /// A TLE's time is what the solver took, or had taken when it was stopped.
    grade::TestRunner runner();
    /// The same, but it stops at the limit once nothing that is expected of the solver depends on
    /// its times.
    grade::TestRunner runner_for(const BuiltSolver& built, const grade::PreparedProblem& problem);
    /// The same, but it measures no margin beyond the limit.
    grade::TestRunner quick_runner_for(const Solver& solver);
    /// Stops at the limit that it is given, for working out the real one.
    grade::TestRunner timer();
    /// The problem's own scorer, called only with what it has not been given before.
    grade::Scorer remembering(grade::Scorer scorer);
    void save();

private:
    enum class Timing { matters, settled };

    exec::RunLimits allowance(const exec::RunLimits& limits, Timing timing) const;
    std::optional<SolverRun> recall(const grade::TestJob& job, const exec::RunLimits& allowed,
                                    Timing timing);
    bool recalls_margin(const grade::TestJob& job);
    SolverRun recall_or_run(const grade::TestJob& job, const exec::RunLimits& allowed,
                            Timing timing);
    TestResult run_past_the_limit(const grade::TestJob& job, Timing timing);
    cache::RecordCache& records_for(const grade::TestJob& job);
    cache::RecordCache& records_named(const std::string& name);

    VerifyContext& context_;
    Key key_;
    std::mutex mutex_;
    std::map<std::string, cache::RecordCache> record_caches_;
};

}  // namespace judge::verify
