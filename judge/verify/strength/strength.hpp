// `verify --deep`: measures how much a problem's tests would let through. docs/strength.md has the
// method.
#pragma once

#include "verify/context.hpp"
#include "verify/strength/budget.hpp"
#include "verify/strength/measurement.hpp"

namespace judge::verify {

struct StrengthOptions {
    Duration time = std::chrono::seconds(120);
    std::uint64_t seed = 0;
    ShowProgress show_progress;
    /// What a command that repeats a failure needs, to read and grade the problem as this one did.
    Strings run_options;
};

/// Uses the accepted solvers that passed every test in the report, and adds its findings and its
/// `strength` to that. Unless anything has changed, it is taken from the cache.
StoredMeasurement measure_strength(VerifyContext& context, const StrengthOptions& options,
                                   ProblemReport& report);

}  // namespace judge::verify
