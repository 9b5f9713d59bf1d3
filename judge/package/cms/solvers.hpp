// The solvers in sol/, and what task-maker's `@check-` comments promise of them.
#pragma once

#include "package/olympiad/folder.hpp"

namespace judge::package {

/// Also sets the one that makes answers.
void find_cms_solvers(const TaskFolder& folder, Problem& problem);

/// The problem's tests must have been arranged.
void read_cms_checks(Problem& problem);

}  // namespace judge::package
