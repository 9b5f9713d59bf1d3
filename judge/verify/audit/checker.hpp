// Runs the checker on the jury's answers and on the cases that test the checker.
#pragma once

#include "verify/audit/checker_calls.hpp"

namespace judge::verify {

/// A secret test's answer file need not be an output, so if `solvers_pass`, its rejection is only
/// a warning.
void audit_answers(VerifyContext& context, CheckerCalls& calls, bool solvers_pass);

}  // namespace judge::verify
