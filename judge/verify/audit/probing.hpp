// Tries the checker or the interactor on mutated outputs, for crashes, hangs and leniency.
#pragma once

#include "verify/audit/checker_calls.hpp"

namespace judge::verify {

void probe_checker(VerifyContext& context, CheckerCalls& calls);

}  // namespace judge::verify
