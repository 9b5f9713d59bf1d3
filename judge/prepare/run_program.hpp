// `judge exec`: builds a source and runs it once, as a submission is, but checks nothing.
#pragma once

#include "grade/context.hpp"
#include "model/problem.hpp"
#include "model/program_run.hpp"

namespace judge::prepare {

/// `rules` gives the limits and has no tests. Throws an InputError if the source is unusable.
ProgramRun run_program(Problem rules, const Source& source, const Bytes& input, bool debug,
                       grade::Context& context);

/// Cuts both streams to a size that suits one JSON document, and warns of what that loses.
void fit_into_json(ProgramRun& run);

}  // namespace judge::prepare
