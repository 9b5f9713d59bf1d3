// The source that `run`, `exec` and `stress` take.
#pragma once

#include "cli/syntax.hpp"
#include "grade/context.hpp"
#include "model/problem.hpp"

namespace judge::cli {

struct SubmissionOptions {
    std::string path;
    std::string language;
    std::string entry_point;

    void declare(Syntax& syntax);
    /// Throws an InputError if both would be read from stdin.
    void check_beside_input(const std::string& input) const;
    /// Throws an InputError if it is unreadable, or if its language is not installed.
    Source read(const Problem& problem, grade::Context& context) const;
};

}  // namespace judge::cli
