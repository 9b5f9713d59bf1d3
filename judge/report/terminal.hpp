// Results as text for people.
#pragma once

#include "model/host_report.hpp"
#include "model/program_run.hpp"

namespace judge::report {

/// With the excerpts of the test that best shows why it failed and of the first to crash, or else
/// of every test.
std::string as_text(const Verdict& verdict, bool colour, bool shows_every_test = false);
/// What the judge has to add to the program's own output. As a rule, nothing if it ended properly.
std::string as_text(const ProgramRun& run, bool colour);
std::string as_text(const CheckResult& result, bool colour);
std::string as_text(const HostReport& report);

}  // namespace judge::report
