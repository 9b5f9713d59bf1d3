// Turns a failure that the search has seen into a finding, or drops it. Nothing is reported unless
// the plain builds show it again and again on a valid input.
#pragma once

#include "verify/strength/killing.hpp"

namespace judge::verify {

/// Safe across threads.
class Proofs {
public:
    Proofs(StrengthContext& context, Killing& killing) : context_(context), killing_(killing) {}

    /// Tells what is wrong if answers cannot be made for this problem's new inputs.
    std::string obstacle() const;

    /// The input as a test, with the reference solver's answer, unless some accepted solver fails
    /// on it. If one is wrong or crashes, and is not merely slow, that becomes a finding.
    std::optional<Test> agreed_test(const ValidInput& input);
    /// Whether a finding already says that it fails on some valid input.
    bool is_disputed(const AcceptedSolver& solver);

    /// Whether the mutant's fate is now settled: it is proven, or a test kills it after all.
    bool prove(SolverMutants& mutants, std::size_t mutant, const ValidInput& input);
    void propose(const Test& test, const Strings& purposes);

    void report(Measurement& measurement);

private:
    struct Dispute {
        std::vector<const AcceptedSolver*> failing;
        TestResult result;
    };
    struct Proof {
        SolverMutants* mutants;
        std::size_t mutant;
        grade::Runnable program;
        ValidInput input;
        TestResult result;
    };

    Answered answered(const ValidInput& input) const;
    Dispute dispute_on(const Answered& answer) const;
    void record_dispute(const ValidInput& input, const Dispute& dispute);
    std::optional<TestResult> failure_on(const Proof& proof, const Test& test, bool is_final) const;
    bool confirm(Proof& proof, const ValidInput& input);
    void propose_witness(const Proof& proof);
    ValidInput shrunk(const ValidInput& input, const std::function<bool(const ValidInput&)>& fails,
                      std::size_t most_tries) const;
    Strings options_for(const Source& source) const;

    StrengthContext& context_;
    Killing& killing_;
    std::mutex mutex_;
    std::vector<Proof> proofs_;
    std::set<const AcceptedSolver*> disputed_;
    std::vector<Flaw> disputes_;
    std::vector<ProposedTest> tests_;
};

}  // namespace judge::verify
