// Runs the accepted solvers, the programs that judge and the validators as `--debug` builds them.
#pragma once

#include <deque>
#include <future>

#include "verify/strength/context.hpp"
#include "verify/strength/measurement.hpp"

namespace judge::verify {

/// `how` is such as "on sample/1, at a.cpp:3: ...".
Flaw undefined_behaviour(const Subject& subject, const std::string& how);

class RunTimeChecks {
public:
    explicit RunTimeChecks(StrengthContext& context);

    /// Sanitizers make for slow builds, so with several workers these go on beside the other
    /// stages.
    void start_building();
    void finish_building();
    /// Runs those that are built, going on from where it was stopped. True once each program has
    /// failed or had every test.
    bool run();
    void report(Measurement& measurement);

    /// These are safe across threads.
    bool has_failed_a_test(const AcceptedSolver& solver);
    /// How it fails on a new input. Waits for its build, if its language has one with checks.
    std::optional<std::string> failure_on(const AcceptedSolver& solver, const Test& test);

private:
    /// How a program failed on a test, or that it passed a limit and so showed nothing.
    struct Failure {
        Subject subject;
        std::string what;
        bool is_inconclusive = false;
    };
    using Check = std::function<std::optional<Failure>(const Test&)>;

    struct Program {
        std::string name;
        /// Builds it. Throws a JudgeError if that fails.
        std::function<Check()> build;
        Lazy<Check> check;
        bool is_built = false;
        std::set<std::size_t> tests_left;
        std::map<std::size_t, Failure> failures;
        /// Why some of it could not be checked.
        std::string obstacle;
    };

    void add(std::string name, std::function<Check()> build);
    const Check& check_of(Program& program);
    Program* program_of(const AcceptedSolver& solver);
    Check solver_check(const AcceptedSolver& solver) const;
    Check judging_check() const;
    Check validators_check() const;

    StrengthContext& context_;
    std::deque<Program> programs_;
    std::mutex mutex_;
    /// Last, since its thread uses the others until it is destroyed.
    std::future<void> building_;
};

}  // namespace judge::verify
