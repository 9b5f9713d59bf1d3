// Builds programs under a problem's rules.
#pragma once

#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"

namespace judge::grade {

/// How to build a submission, or one of the jury's programs, for this problem.
toolchain::BuildOptions submission_build_options(const Problem& problem, const cache::Cache& cache,
                                                 bool debug = false);
toolchain::BuildOptions jury_build_options(const Problem& problem, const cache::Cache& cache);

/// The language that a submission is graded as. Throws a LanguageError.
const toolchain::Language& language_of(const Source& source, const Problem& problem,
                                       toolchain::Compiler& compiler);

/// Throws a LanguageError if the solver's language needs child processes, and this host has none.
void require_host_for(const Source& solver, const Problem& problem, Context& context);

/// A source that does not compile, or that the problem does not allow, is a result.
Runnable build_submission(const Problem& problem, const Source& source, Context& context,
                          bool debug = false);

/// See Compiler::stage_unchecked.
std::optional<Runnable> stage_unchecked(const Problem& problem, const Source& source,
                                        Context& context);

}  // namespace judge::grade
