// What `judge verify` found. All text here is valid UTF-8 with control characters escaped.
#pragma once

#include "model/json.hpp"
#include "model/strength.hpp"
#include "model/verdict.hpp"

namespace judge {

enum class Severity { warning, error };

inline const char* name_of(Severity severity) {
    return severity == Severity::error ? "error" : "warning";
}

struct Finding {
    Severity severity = Severity::error;
    std::string code;
    /// A test, a solver or a program, by its name in the problem.
    std::string subject;
    /// Where to look, as a path from the working folder.
    std::string file;
    /// What is wrong, and what to do.
    std::string message;
    std::optional<Witness> witness;
};

/// The code of a finding that is the judge's or the host's fault.
constexpr const char* judge_error_code = "judge-error";

/// What `--quick` left out for a solver, and a full run would have checked.
struct Unchecked {
    /// How many tests were not run. They might break its promise.
    std::size_t tests = 0;
    /// It was not graded in a contest's order, so a contest might give it another verdict.
    bool verdict = false;
    /// The problem has scores, and it was given none.
    bool score = false;
    /// Nothing shows that it passes the time limit by the margin.
    bool margin = false;

    bool any() const { return tests > 0 || verdict || score || margin; }
};

/// Such as "12 tests and its time margin".
std::string describe(const Unchecked& unchecked);
/// The same as a clause, for a warning.
std::string caveat_of(const Unchecked& unchecked);

struct SolverResult {
    /// Such as `accepted/fast.cpp`.
    std::string solver;
    /// Its expectations in words. Empty if it has none.
    std::string expected;
    bool as_expected = false;
    Verdict verdict;
    Unchecked unchecked;

    /// Whether every test that it has a result for was run by an earlier command.
    bool cached() const;
};

struct SolverTime {
    std::string solver;
    Duration time{};
    /// A run was stopped or left out, so it may need longer than `time`.
    bool stopped = false;
};

struct RecommendedLimit {
    Duration time{};
    /// It keeps the first of these, and the second too if any limit can.
    TimeMargins margins;
};

/// Time limits between these two let every solver meet its expectations.
struct TimeRange {
    std::optional<SolverTime> slowest_accepted;
    std::optional<SolverTime> fastest_too_slow;
    std::optional<RecommendedLimit> recommended;
};

/// How a solver's result differs from the baseline's.
struct Change {
    std::string solver;
    std::string before;
    std::string after;
};

struct ProblemReport {
    std::string problem;
    /// Its folder or archive, which tells problems of one name apart.
    std::string path;
    bool ok = false;
    std::vector<Finding> findings;
    std::vector<SolverResult> solvers;
    TimeRange time_range;
    std::vector<Change> changes;
    /// Those of the baseline that are gone.
    Strings lost_tests;
    Strings lost_solvers;
    std::optional<Strength> strength;
    /// It was made with `--quick`.
    bool quick = false;

    std::size_t count(Severity severity) const;
    /// Whether `--quick` left anything out.
    bool is_partial() const;
};

using Verification = std::vector<ProblemReport>;

bool is_ok(const Verification& verification);
Json json_of(const ProblemReport& report);
std::string to_json(const Verification& verification);

}  // namespace judge
