// Decides for an olympiad task's tests whether the stored files serve, or are to be made.
#pragma once

#include <functional>

#include "package/olympiad/folder.hpp"

namespace judge::package {

/// A test as a line of a script describes it. With neither `copy` nor `generator`, it is stored.
struct ScriptedTest {
    std::string codename;
    /// Where it is described, for messages.
    std::string place;
    /// Paths from the task's root.
    fs::path stored_input;
    fs::path stored_answer;
    fs::path copy;
    /// Gives the path of its source. It is called only if that is needed.
    std::function<std::optional<fs::path>()> generator;
    Strings arguments;
    bool sample = false;
};

struct TestScript {
    std::vector<ScriptedTest> tests;
    /// How many inputs the task stores, whether or not they are these tests'.
    std::size_t stored_inputs = 0;
    /// Put before and after each input that is copied or generated.
    std::string header;
    std::string footer;
    /// Reads a generator by its path.
    std::function<Source(const fs::path&)> read_generator;
};

/// The stored files serve if they are just those that the script describes. The problem's task
/// type, checker and solvers must have been read; it is given its generators.
std::vector<Test> resolve_tests(const TestScript& script, const TaskFolder& folder, Reading reading,
                                Problem& problem);

}  // namespace judge::package
