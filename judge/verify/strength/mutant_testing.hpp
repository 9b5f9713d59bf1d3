// Runs mutants on the problem's tests until one kills them, the likeliest killers first.
#pragma once

#include <deque>

#include "verify/strength/kill_record.hpp"
#include "verify/strength/measurement.hpp"
#include "verify/strength/solver_mutants.hpp"

namespace judge::verify {

class MutantTesting {
public:
    explicit MutantTesting(StrengthContext& context);

    /// One for each solver, in their order.
    std::deque<SolverMutants>& mutants() { return mutants_; }

    void prepare(Preparations& work);
    /// Goes on from where it was stopped. True once each mutant is killed or has passed every test.
    bool run();
    /// Whether a program passes every test under the problem's own limits. Safe across threads.
    bool passes_every_test(const SolverMutants& mutants, const grade::Runnable& program);
    void report(Measurement& measurement) const;

private:
    using Tests = std::set<std::size_t>;

    std::size_t take_likeliest(const AcceptedSolver& solver, Tests& tests);
    bool is_failure(const TestResult& result, const AcceptedSolver& solver, std::size_t test);
    TestResult run_on(const grade::Runnable& program, const AcceptedSolver& solver,
                      std::size_t test);
    void screen(SolverMutants& mutants, std::size_t mutant);
    void finish(SolverMutants& mutants, const std::vector<std::size_t>& members);

    StrengthContext& context_;
    std::deque<SolverMutants> mutants_;
    std::mutex mutex_;
    KillRecord record_;
    std::map<std::pair<const SolverMutants*, std::size_t>, Tests> tests_left_;
    /// What the checker made of each solver's own output on a test.
    std::map<std::pair<const AcceptedSolver*, std::size_t>, CheckResult> own_scores_;
};

}  // namespace judge::verify
