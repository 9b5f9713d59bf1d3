// Runs a submission against an interactor, so that the first cause decides and never a race.
//
// They talk through two pipes whose read ends we keep open, so neither can die of SIGPIPE. We also
// keep the submission's write end until it has exited properly, so the interactor cannot see a
// crash as the end of input. A rejection is therefore always about what the submission wrote,
// which came before any crash; and it counts only once the interactor has had time to make it.
//
// The pipes join the two programs directly, so nothing counts what is sent. If the interactor
// fails, a second run with a counted pipe shows whether it had been sent more than the output
// limit.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

Execution interact(const TestJob& job, const check::Case& data);

}  // namespace judge::grade
