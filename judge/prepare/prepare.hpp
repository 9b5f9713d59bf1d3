// From a problem that has been read to one that is ready to grade.
#pragma once

#include "grade/ready_problem.hpp"
#include "grade/workers.hpp"
#include "prepare/load.hpp"

namespace judge::prepare {

/// Templates and build products are often left beside a legacy package's validators.
void drop_stray_checkers(Problem& problem, const toolchain::LanguageTable& table);

/// Builds the checkers, the interactor and the scorer. Throws a JudgeError if one fails.
void build_programs(grade::ReadyProblem& problem, grade::Context& context);

/// The same, and makes the generated tests and derives the time limit.
void finish(grade::ReadyProblem& problem, grade::Context& context);

/// Builds the checkers. A failure is recorded as the problem's fault.
grade::ReadyProblem for_checking(Problem problem, grade::Context& context);
/// Also builds its other programs, makes the generated tests and derives the time limit.
grade::ReadyProblem for_grading(Problem problem, grade::Context& context);

}  // namespace judge::prepare
