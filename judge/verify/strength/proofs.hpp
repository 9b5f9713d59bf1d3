// Turns a mutant's failure that the search has seen into a finding, or drops it. Nothing is
// reported unless the plain builds show it again and again on a valid input.
#pragma once

#include "verify/strength/answers.hpp"
#include "verify/strength/bounds.hpp"
#include "verify/strength/mutant_testing.hpp"

namespace judge::verify {

/// Safe across threads.
class Proofs {
public:
    Proofs(StrengthContext& context, MutantTesting& testing, Answers& answers, BoundsCheck& bounds)
        : context_(context), testing_(testing), answers_(answers), bounds_(bounds) {}

    /// Whether the mutant's fate is now settled: it is proven, or a test kills it after all.
    bool prove(SolverMutants& mutants, std::size_t mutant, const NewInput& input);
    /// It is also credited with the bounds that it reaches.
    void propose(const NewInput& input, const AgreedTest& agreed, Strings purposes = {});

    /// Credits each proposed test with the other proven mutants that it kills, so that fewer are
    /// needed. Not while anything else is called.
    void cross_check();
    void report(Measurement& measurement);

private:
    struct Proof {
        SolverMutants* mutants;
        std::size_t mutant;
        grade::Runnable program;
        NewInput input;
        AgreedTest agreed;
        TestResult result;
    };

    std::optional<TestResult> failure_on(const Proof& proof, const Test& test, bool is_final) const;
    bool confirm(Proof& proof, const NewInput& input);
    void propose_witness(const Proof& proof);

    StrengthContext& context_;
    MutantTesting& testing_;
    Answers& answers_;
    BoundsCheck& bounds_;
    std::mutex mutex_;
    std::vector<Proof> proofs_;
    std::vector<ProposedTest> tests_;
    /// The same, as they are graded.
    std::vector<Test> graded_;
    /// Pairs of indices into `tests_` and `proofs_`.
    std::set<std::pair<std::size_t, std::size_t>> cross_checked_;
};

}  // namespace judge::verify
