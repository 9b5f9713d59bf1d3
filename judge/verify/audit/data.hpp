// Looks at the test files themselves: their encoding, and tests that repeat.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

void audit_data(VerifyContext& context);

}  // namespace judge::verify
