// Makes the tests that a problem describes instead of storing.
#pragma once

#include "check/checker.hpp"
#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"

namespace judge::prepare {

struct Generation {
    /// Run the programs even where their output is in the cache.
    bool fresh = false;
    /// Told of each file that does not match its pinned hash, which is then used as it is. The
    /// message leaves out the test's name. Calls come in test order, on the caller's thread. If
    /// this is unset, such a file is a JudgeError.
    std::function<void(const Test& test, const std::string& message)> on_changed;
    /// Shown each input before the reference solver is, on the worker's thread. It may throw.
    std::function<void(const Test& test, const check::Case& data)> on_input;
};

/// Whether a saved file has this hash, allowing for what a checkout does to line ends.
bool matches_hash(const Bytes& saved, const std::string& hash);

/// Points every test that has a recipe at its files in the cache, making those that are missing.
/// Saved copies are only checked. Throws a JudgeError, for the first such test, if a program fails.
void generate_tests(Problem& problem, grade::Context& context, const Generation& generation,
                    const grade::PinnedFiles& files = grade::PinnedFiles());

}  // namespace judge::prepare
