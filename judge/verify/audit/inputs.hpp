// Runs the input validators on the tests, and on the cases that test the validators.
#pragma once

#include "verify/context.hpp"

namespace judge::verify {

void audit_inputs(VerifyContext& context);

}  // namespace judge::verify
