// Whether a scored problem's full marks are what its groups offer.
#pragma once

#include "verify/findings.hpp"

namespace judge::verify {

void audit_scores(const Problem& problem, Findings& findings);

}  // namespace judge::verify
