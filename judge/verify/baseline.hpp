// Compares a problem's results with those of an earlier verification.
#pragma once

#include "verify/findings.hpp"

namespace judge::verify {

struct Baseline {
    Verification reports;
    /// Of the problems that are now verified, as their reports give them.
    Strings current_paths;
};

/// Throws an InputError unless the file holds what `judge verify --json` prints.
Baseline read_baseline(const fs::path& file, const std::vector<fs::path>& problems);

/// Lists every change in the report, and adds a finding for each change for the worse.
void compare_with_baseline(const Baseline& baseline, const Problem& problem,
                           const Strings& chosen_solvers, ProblemReport& report,
                           Findings& findings);

}  // namespace judge::verify
