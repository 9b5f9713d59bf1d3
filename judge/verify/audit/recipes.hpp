// Whether the recipes of saved tests still give those tests.
#pragma once

#include "grade/context.hpp"
#include "verify/findings.hpp"

namespace judge::verify {

/// Must come before the missing tests are made, while saved inputs can be told from the others.
void audit_saved_tests(Problem& problem, grade::Context& grading, bool use_cache,
                       Findings& findings);

}  // namespace judge::verify
