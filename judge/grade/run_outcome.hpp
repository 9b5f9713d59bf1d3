// What the way that a submission ended means for its verdict.
#pragma once

#include "exec/runner.hpp"
#include "model/verdict.hpp"
#include "toolchain/compile/compiler.hpp"

namespace judge::grade {

exec::RunLimits submission_limits(const Limits& limits);

/// A submission's run that has ended.
struct EndedRun {
    const exec::Outcome& outcome;
    const exec::RunLimits& limits;
    const toolchain::Build& submission;
};

/// Where the program's runtime says that it crashed, if it does.
std::optional<Crash> crash_of(const exec::Outcome& outcome, const toolchain::Build& program);

/// The measurements, with AC if the run ended properly and otherwise the cause of its failure.
TestResult interpret_run(const EndedRun& run);

/// Gives a run that ended properly its checker's verdict, unless a deeper cause shows.
void apply_check(const CheckResult& check, const EndedRun& run, TestResult& result);

}  // namespace judge::grade
