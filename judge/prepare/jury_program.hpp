// Builds a checker, a generator or another program that the problem depends on.
#pragma once

#include "base/error.hpp"
#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"

namespace judge::prepare {

/// The program itself is at fault, so no other host or try would do better.
class BuildFailure : public JudgeError {
public:
    using JudgeError::JudgeError;
};

/// Throws a JudgeError that starts with `role`, such as "the checker", unless it builds.
grade::Runnable build_jury_program(const Source& source, const std::string& role,
                                   const Problem& problem, grade::Context& context,
                                   bool debug = false);
/// The same for a generator.
grade::Runnable build_generator(const Source& source, const Problem& problem,
                                grade::Context& context);
/// The same for a solver, which is built as a submission is.
grade::Runnable build_solver(const Source& source, const std::string& role, const Problem& problem,
                             grade::Context& context);

/// Whether building it for debugging adds checks that a plain run lacks.
bool gains_checks(const Source& program, grade::Context& context);

/// Changes when the way to build or run the program does, whether or not this host can do either.
std::string language_definition(const Source& program, exec::Role role, grade::Context& context);

/// A package's limits on validation are for its checker. They may raise the limits of the programs
/// that only prepare it, input validators and generators, but not lower them.
Limits for_preparing(Limits limits);
toolchain::BuildOptions preparing_build_options(const Problem& problem, const cache::Cache& cache);

}  // namespace judge::prepare
