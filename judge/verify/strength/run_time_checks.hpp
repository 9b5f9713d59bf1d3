// Runs the accepted solvers, the programs that judge and the validators as `--debug` builds them.
#pragma once

#include <deque>

#include "verify/strength/context.hpp"
#include "verify/strength/measurement.hpp"

namespace judge::verify {

class RunTimeChecks {
public:
    explicit RunTimeChecks(StrengthContext& context);

    void prepare(Preparations& work);
    /// Goes on from where it was stopped. True once each program has failed or had every test.
    bool run();
    void report(Measurement& measurement);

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
        std::set<std::size_t> tests_left;
        std::map<std::size_t, Failure> failures;
        /// Why some of it could not be checked.
        std::string obstacle;
    };

    void add(std::string name, std::function<Check()> build);
    const Check& check_of(Program& program);
    Check solver_check(const AcceptedSolver& solver) const;
    Check judging_check() const;
    Check validators_check() const;

    StrengthContext& context_;
    std::deque<Program> programs_;
    std::mutex mutex_;
};

}  // namespace judge::verify
