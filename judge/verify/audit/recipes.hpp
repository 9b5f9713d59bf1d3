// Whether the recipes of saved tests still give those tests.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

/// Must come before the missing tests are made, while saved inputs can be told from the others.
void audit_saved_tests(VerifyContext& context);

}  // namespace judge::verify
