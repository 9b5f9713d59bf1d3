// Runs the programs that make a test: a generator for its input, and a solver for its answer.
#pragma once

#include "check/checker.hpp"
#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"

namespace judge::prepare {

/// Those of a checker, with room for a large test. A reference solver may be slow.
exec::RunLimits making_limits(const Limits& limits);

/// These throw a JudgeError that leaves out the test's name if the program fails.
void require_success(const exec::Outcome& outcome, const exec::RunLimits& limits,
                     const std::string& who);
Bytes make_input(const Problem& problem, const Recipe& recipe, const grade::Runnable& generator,
                 exec::Runner& runner);
Bytes make_answer(const grade::PreparedProblem& problem, const Test& test, const check::Case& data,
                  const grade::Runnable& solver, grade::Context& context);

}  // namespace judge::prepare
