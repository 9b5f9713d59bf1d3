// Makes the answers of new inputs, and trusts one only if the accepted solvers agree on it.
#pragma once

#include "verify/strength/run_time_checks.hpp"

namespace judge::verify {

struct AgreedTest {
    Test test;
    /// Why it cannot become one of the problem's tests, although its answer is right.
    std::string objection;
};

/// Safe across threads.
class Answers {
public:
    Answers(StrengthContext& context, RunTimeChecks& checks) : context_(context), checks_(checks) {}

    /// Tells what is wrong if answers cannot be made for this problem's new inputs.
    std::string obstacle() const;

    /// By the reference solver alone.
    Answered unchecked(const NewInput& input) const;
    /// Nothing if the reference solver fails, another gets WA or crashes, or the answer may be the
    /// work of undefined behaviour. Each of these becomes a finding, unless a limit was the cause.
    std::optional<AgreedTest> agreed(const NewInput& input);
    /// Whether a finding already says that it fails on some valid input.
    bool is_disputed(const AcceptedSolver& solver);

    void report(Measurement& measurement);

private:
    struct Dispute {
        std::vector<const AcceptedSolver*> failing;
        TestResult result;
        /// Names a solver that passed a limit.
        std::string objection;
    };

    Dispute dispute_on(const Answered& answer) const;
    void record_dispute(const NewInput& input, const Dispute& dispute);
    bool is_well_defined(const NewInput& input, const Test& test);
    void record_undefined(const NewInput& input, const AcceptedSolver& solver, std::string how);

    StrengthContext& context_;
    RunTimeChecks& checks_;
    std::mutex mutex_;
    std::set<const AcceptedSolver*> disputed_;
    /// By solver, once it has been shrunk.
    std::map<const AcceptedSolver*, std::optional<Flaw>> undefined_;
    std::vector<Flaw> disputes_;
};

}  // namespace judge::verify
