// Runs a problem's own checker or interactor in the sandbox.
#pragma once

#include "check/protocol.hpp"

namespace judge::check {

using exec::Files;

/// A test as the programs get it, in one pass.
struct Case {
    Bytes input;
    Bytes answer;
    Strings arguments;
    /// For the submission's working folder.
    Files files;
    /// What the feedback folder held after the pass before.
    Files feedback;
};

struct Checker {
    const exec::Program& program;
    Protocol protocol;
    exec::RunLimits limits;
    /// How lines start that its runtime prints on an uncaught exception.
    Strings crash_signs;
    /// What its working folder holds.
    Files companions;
    /// See Problem::outcomes_are_measures.
    bool gives_measures = false;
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
exec::RunLimits jury_limits(const Limits& limits);

Judgement run_checker(const Checker& checker, const Case& test, const Bytes& output,
                      exec::Runner& runner, int cancel_fd);

/// Runs an interactor against a program that says `said` and stops, whatever it is told.
Judgement run_interactor(const Checker& interactor, const Case& test, const Bytes& said,
                         exec::Runner& runner);

/// Starts an interactor between two pipes. Once it has ended, `read_interactor` says what it found.
std::unique_ptr<exec::Process> start_interactor(const Checker& interactor, const Case& test,
                                                int input_pipe, int output_pipe,
                                                exec::Runner& runner);
Judgement read_interactor(const Checker& interactor, const exec::Outcome& outcome);

}  // namespace judge::check
