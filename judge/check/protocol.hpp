// The ways in which checkers and interactors are called, and answer.
#pragma once

#include "exec/runner.hpp"
#include "model/problem.hpp"
#include "model/verdict.hpp"

namespace judge::check {

/// The names of the files that the program is told of.
struct CasePaths {
    std::string input;
    std::string answer;
    /// The output to check; for an interactor, the file that it may write.
    std::string output;
    std::string feedback_folder;
};

Strings protocol_arguments(Protocol protocol, const CasePaths& paths);

/// Whether the output goes to standard input, and not in a file.
inline bool pipes_output(Protocol protocol) {
    return protocol == Protocol::icpc;
}

/// A run of a checker, an interactor or a manager that has ended.
struct Answer {
    const exec::Outcome& outcome;
    const exec::RunLimits& limits;
    /// The open feedback folder.
    int feedback;
    /// Such as "the checker".
    const char* role;
    const Strings& crash_signs;
    /// A CMS outcome may be any number.
    bool is_measure = false;
};

CheckResult read_answer(Protocol protocol, const Answer& answer);

}  // namespace judge::check
