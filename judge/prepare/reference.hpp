// Finds the jury's programs that make and vet new inputs.
#pragma once

#include "prepare/validators.hpp"

namespace judge::prepare {

/// Those whose languages this host has.
std::vector<Source> find_accepted_solvers(const Problem& problem, grade::Context& context);

/// The source at `chosen`, else the solver that makes the problem's answers, else the first
/// accepted one that this host can run.
std::optional<Source> find_reference_solver(const Problem& problem, const std::string& chosen,
                                            grade::Context& context);

/// The index in Problem::generators of the one that `name` means, as a path or as a name in the
/// package. It is added if need be. Throws an InputError if there is none.
std::size_t add_generator(const std::string& name, Problem& problem);

/// Throws a JudgeError if a validator is broken, and warns of any that this host cannot run.
void require_sound(const Validators& validators);
void warn_if_unvalidated(const Problem& problem);

}  // namespace judge::prepare
