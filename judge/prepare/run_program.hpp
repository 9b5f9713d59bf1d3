// `judge exec`: builds a source and runs it once, as a submission is, but checks nothing.
#pragma once

#include "exec/cancellation.hpp"
#include "grade/context.hpp"
#include "model/problem.hpp"
#include "model/program_run.hpp"

namespace judge::prepare {

struct RunOptions {
    /// These two are as in `grade::Options`.
    bool debug = false;
    bool check_syntax_last = false;
    const exec::Cancellation& cancellation = exec::Cancellation::never();
};

/// `rules` gives the limits and has no tests. Throws an InputError if the source is unusable.
ProgramRun run_program(Problem rules, const Source& source, const Bytes& input,
                       const RunOptions& options, grade::Context& context);

/// Cuts both streams to a size that suits one JSON document, and warns of what that loses.
/// `remedy` ends each warning.
void fit_into_json(ProgramRun& run, const std::string& remedy);

}  // namespace judge::prepare
