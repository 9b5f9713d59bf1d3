// Finds which solvers become AC when subtasks are restated for the legacy format's graders.
#pragma once

#include "authoring/export/parts.hpp"
#include "grade/context.hpp"

namespace judge::authoring {

/// Grades the solvers that are not meant to be accepted. Runs nothing unless there are subtasks.
Acceptances grade_as_legacy(const Problem& problem, grade::Context& context, Contents& contents);

}  // namespace judge::authoring
