// What a driver says of the source that it loaded and tested.
//
// It writes lines of `TOKEN EVENT DETAIL`. The token is new for each run, and the driver takes it
// away before it loads the source, so that nothing which the source prints or writes can be a line.
#pragma once

#include "base/text.hpp"
#include "model/verdict.hpp"

namespace judge::grade {

struct DriverReport {
    enum class End {
        /// The process ended without the driver's doing.
        none,
        /// The test reached its end, the source has loaded, or the call returned `detail` as JSON.
        done,
        /// An assertion failed. `detail` is `test LINE MESSAGE` or `source LINE MESSAGE`.
        assertion,
        /// The test, or what the call returned, shows a wrong answer in another way.
        rejected,
        /// `detail` is the exception.
        raised,
        /// The test code cannot run here, whatever the source is.
        broken_test
    };

    bool started = false;
    bool compiled = false;
    End end = End::none;
    std::string detail;
    /// What the runtime would print for the exception, where the process goes on.
    std::string trace;
    Strings warnings;

    /// Takes in any number of lines, and passes over those without the token.
    void read(std::string_view lines, std::string_view token);
};

/// Corrects what was concluded from the way that the process ended.
void apply_report(const DriverReport& report, TestResult& result);

}  // namespace judge::grade
