// The checks of a statement that need no typesetting.
#pragma once

#include "verify/audit/checker_calls.hpp"

namespace judge::verify {

/// That there is one, and that its constants and pictures exist.
void audit_statements(const Problem& problem, Findings& findings);

/// That the interactor accepts what the submission says in each sample's `.interaction` file.
void audit_dialogues(VerifyContext& context, CheckerCalls& calls);

}  // namespace judge::verify
