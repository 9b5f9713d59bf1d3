// Finds which solvers become AC when subtasks are restated for the legacy format's graders.
#pragma once

#include "authoring/export/parts.hpp"
#include "grade/ready_problem.hpp"
#include "grade/workers.hpp"

namespace judge::authoring {

/// Grades the solvers that are not meant to be accepted. Runs nothing unless there are subtasks.
Acceptances grade_as_legacy(const grade::ReadyProblem& problem, grade::Context& context,
                            Contents& contents);

}  // namespace judge::authoring
