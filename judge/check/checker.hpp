// Runs a problem's own checker or interactor in the sandbox.
#pragma once

#include "check/protocol.hpp"
#include "sandbox/client/work_dir.hpp"

namespace judge::check {

using sandbox::Files;

/// What a checker is told about a test, in one pass.
struct Case {
    Bytes input;
    Bytes answer;
    Strings arguments;
    /// What the feedback folder held after the pass before.
    Files feedback;
};

struct Checker {
    const sandbox::Program& program;
    Protocol protocol;
    sandbox::RunLimits limits;
    /// How lines start that its runtime prints on an uncaught exception.
    Strings crash_signs;
    /// What its working folder holds.
    Files companions;
};

struct Judgement {
    CheckResult result;
    /// The input of another pass, if it asks for one, and the feedback to carry over to it.
    std::optional<Bytes> next_input;
    Files feedback;
    /// What a testlib interactor wrote for the checker.
    Bytes record;
};

/// What the jury's programs may use.
sandbox::RunLimits jury_limits(const Limits& limits);

Judgement run_checker(const Checker& checker, const Case& test, const Bytes& output,
                      sandbox::Sandbox& box, int cancel_fd);

/// Runs an interactor against a program that says `said` and stops, whatever it is told.
Judgement run_interactor(const Checker& interactor, const Case& test, const Bytes& said,
                         sandbox::Sandbox& box);

/// Starts an interactor between two pipes. Once it has ended, `read_interactor` says what it found.
void start_interactor(const Checker& interactor, const Case& test, int input_pipe, int output_pipe,
                      sandbox::Sandbox& box);
Judgement read_interactor(const Checker& interactor, const sandbox::Outcome& outcome,
                          sandbox::Sandbox& box);

}  // namespace judge::check
