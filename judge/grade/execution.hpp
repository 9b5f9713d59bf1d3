// One run of a submission on one input, alone or with the interactor. Nothing is checked here.
#pragma once

#include "check/checker.hpp"
#include "grade/ready_problem.hpp"
#include "grade/workers.hpp"

namespace judge::grade {

/// A submission on a test.
struct TestJob {
    const ReadyProblem& problem;
    const Test& test;
    const Runnable& submission;
    sandbox::RunLimits limits;
    Worker& worker;
};

struct Execution {
    sandbox::Outcome outcome;
    /// What there is to check: its output or output file, or the interactor's record.
    Bytes output;
    /// It was to write an output file, and did not.
    bool output_missing = false;
    /// What the interactor found, unless the submission failed first.
    std::optional<check::Judgement> interactor;
};

/// Sets up the submission's sandbox and working folder, and says how to launch it.
sandbox::Launch load_submission(const TestJob& job, const Bytes& input);

Execution execute(const TestJob& job, const check::Case& data);

}  // namespace judge::grade
