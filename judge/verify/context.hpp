// What the parts of one problem's verification share.
#pragma once

#include "base/hash.hpp"
#include "cache/record_cache.hpp"
#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"
#include "verify/digests.hpp"
#include "verify/findings.hpp"

namespace judge::verify {

struct VerifyContext {
    const grade::PreparedProblem& problem;
    grade::Context& grading;
    Findings& findings;
    /// Whether results of earlier commands may be used.
    bool use_cache;
    Digests& digests;
};

/// The start of every RecordCache's key: this judge, this host, and what the jury's programs may
/// use.
Key host_key(const VerifyContext& context, std::string_view purpose);
/// The same, and this host's builds of them, and how an output is checked.
Key checking_key(const VerifyContext& context, std::string_view purpose);

}  // namespace judge::verify
