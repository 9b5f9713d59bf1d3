// Whether a scored problem's full marks are what its groups offer.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

void audit_scores(VerifyContext& context);

}  // namespace judge::verify
