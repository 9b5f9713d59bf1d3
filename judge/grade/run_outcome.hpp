// What the way that a submission ended means for its verdict.
#pragma once

#include "model/verdict.hpp"
#include "sandbox/client/sandbox.hpp"
#include "toolchain/compile/compiler.hpp"

namespace judge::grade {

sandbox::RunLimits submission_limits(const Limits& limits);

/// A submission's run that has ended.
struct EndedRun {
    const sandbox::Outcome& outcome;
    const sandbox::RunLimits& limits;
    const toolchain::Build& submission;
};

/// The measurements, with AC if the run ended properly and otherwise the cause of its failure.
TestResult interpret_run(const EndedRun& run);

/// Gives a run that ended properly its checker's verdict, unless a deeper cause shows.
void apply_check(const CheckResult& check, const EndedRun& run, TestResult& result);

}  // namespace judge::grade
