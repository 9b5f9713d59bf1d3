// The options that several commands share.
#pragma once

#include "cli/syntax.hpp"
#include "grade/local_host.hpp"
#include "prepare/prepare.hpp"

namespace judge::cli {

/// Every command has these.
struct OutputOptions {
    bool json = false;
    bool verbose = false;
    bool quiet = false;

    void declare(Syntax& syntax);
};

/// For the commands that run programs.
struct WorkerOptions : grade::HostOptions {
    void declare(Syntax& syntax);
};

void declare_problem(Syntax& syntax, std::string& problem);
void declare_input(Syntax& syntax, const std::string& help, std::string& input);
void declare_debug(Syntax& syntax, bool& debug);
void declare_limits(Syntax& syntax, prepare::Overrides& overrides);
void declare_checker(Syntax& syntax, prepare::Overrides& overrides);
void declare_checker_arguments(Syntax& syntax, prepare::Overrides& overrides);
/// How a problem's files are read.
void declare_reading(Syntax& syntax, prepare::Overrides& overrides);
/// How submissions and solvers are run.
void declare_running(Syntax& syntax, prepare::Overrides& overrides);
void declare_warm_start(Syntax& syntax, prepare::Overrides& overrides);
void declare_scoring(Syntax& syntax, prepare::Overrides& overrides);
/// All of the above that concern grading.
void declare_grading(Syntax& syntax, prepare::Overrides& overrides);

/// The words that would give these overrides again.
Strings as_options(const prepare::Overrides& overrides);

}  // namespace judge::cli
