// What the parts of one problem's verification share.
#pragma once

#include "base/hash.hpp"
#include "cache/record_cache.hpp"
#include "grade/ready_problem.hpp"
#include "grade/workers.hpp"
#include "verify/digests.hpp"
#include "verify/findings.hpp"

namespace judge::verify {

struct VerifyContext {
    grade::ReadyProblem& problem;
    grade::Context& grading;
    Findings& findings;
    /// Whether results of earlier commands may be used.
    bool use_cache = true;
    Digests digests{problem.raw_tests};
};

/// The start of every RecordCache's key: this judge, this host, and what the jury's programs may
/// use.
Key setting_key(const VerifyContext& context, std::string_view purpose);
/// The same, and all that decides how an output is checked.
Key checking_key(const VerifyContext& context, std::string_view purpose);

}  // namespace judge::verify
