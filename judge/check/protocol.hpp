// The ways in which checkers and interactors are called, and answer.
#pragma once

#include "model/problem.hpp"
#include "model/verdict.hpp"
#include "sandbox/client/sandbox.hpp"

namespace judge::check {

/// Paths as the program sees them.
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

/// A run of a checker or an interactor that has ended.
struct Answer {
    const sandbox::Outcome& outcome;
    const sandbox::RunLimits& limits;
    /// The open feedback folder.
    int feedback;
    /// "the checker" or "the interactor".
    const char* role;
    const Strings& crash_signs;
};

CheckResult read_answer(Protocol protocol, const Answer& answer);

}  // namespace judge::check
