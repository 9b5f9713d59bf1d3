// `judge run --input`: grades a source on one input of the user's.
#pragma once

#include "grade/grade.hpp"

namespace judge::prepare {

struct OneInput {
    std::string input;
    /// If both are empty, one of the problem's own tests keeps its answer, and any other input
    /// gets that of the reference solver.
    std::string answer;
    std::string solver;
};

/// The problem must have been read whole. An input that its validators refuse gets a warning.
Verdict grade_one_input(const Problem& problem, const Source& source, const OneInput& files,
                        const grade::Options& options, grade::Context& context);

}  // namespace judge::prepare
