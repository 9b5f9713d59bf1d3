// Runs the manager of a communication task in the sandbox.
#pragma once

#include "check/checker.hpp"

namespace judge::check {

/// `fifos` are the manager's arguments, in order. Once it has ended, `read_manager` says what it
/// found.
std::unique_ptr<exec::Process> start_manager(const Checker& manager, const CommunicationTask& task,
                                             const Case& test, const std::vector<fs::path>& fifos,
                                             exec::Runner& runner);

/// Where the output is for a checker, any proper end is AC, with that output as the record.
Judgement read_manager(const Checker& manager, const CommunicationTask& task,
                       const exec::Outcome& outcome);

}  // namespace judge::check
