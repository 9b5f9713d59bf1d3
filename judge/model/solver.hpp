// The jury's own submissions, and what the package expects of each.
#pragma once

#include <set>

#include "base/files.hpp"
#include "model/source.hpp"
#include "model/verdict.hpp"

namespace judge {

using Statuses = std::set<Status>;

struct ScoreRange {
    double least = 0;
    double most = 0;
};

/// One statement about a solver's results. Every part that is set must hold.
struct Expectation {
    /// Where it was made, such as "its folder".
    std::string origin;
    /// The pattern of the tests and groups that it is about. Empty for the whole problem.
    std::string scope;
    std::vector<std::size_t> tests;
    /// Every test gets one of `permitted`, and some test gets one of `required`.
    Statuses permitted;
    Statuses required;
    /// Verdicts of the submission, or of its `groups`, that meet the expectation whatever the tests
    /// got.
    Statuses overall;
    /// Whose score and verdict are meant, if not the whole submission's.
    Strings groups;
    std::optional<ScoreRange> score;
    /// The score is not the best possible. With a `scope`, some test falls short of its points.
    bool partial = false;
    /// No test falls short of its points.
    bool flawless = false;
    /// Part of the checker's message on some test.
    std::string message;
    /// The slowest of `tests` should pass the time limit by a margin.
    bool too_slow = false;
};

struct Solver {
    /// Such as `accepted/fast.cpp`.
    std::string name;
    fs::path path;
    /// If it is built from more than lies at `path`, all its files.
    std::vector<SourceFile> files;
    std::string language;
    std::string fallback_language;
    std::string entry_point;
    /// Whether every test is to be accepted.
    bool accepted = false;
    /// The package marks it as its model solution.
    bool is_model = false;
    /// The tests on which it must be well within the time limit.
    std::vector<std::size_t> timed_tests;
    std::vector<Expectation> expectations;
};

}  // namespace judge
