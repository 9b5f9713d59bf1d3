// What reports are made from: the results of `run`, `batch` and `verify`.
#pragma once

#include <map>

#include "model/tags.hpp"
#include "model/verification.hpp"

namespace judge {

struct Submission {
    /// Both are empty for a lone verdict.
    std::string id;
    std::string author;
    /// Why it could not be graded, if it could not. The verdict then holds at most the problem.
    std::string error;
    Verdict verdict;
    Tags tags;

    const std::string& name() const { return id.empty() ? verdict.submission : id; }
};

/// A submission or a solver whose verdict or score is not the baseline's.
struct VerdictChange {
    struct Side {
        /// Such as `AC`. Empty if these results do not have it.
        std::string outcome;
        std::optional<double> score;
    };
    std::string id;
    std::string author;
    std::string problem;
    Side before;
    Side after;

    bool is_in_both() const { return !before.outcome.empty() && !after.outcome.empty(); }
};

struct Comparison {
    std::vector<VerdictChange> changes;
    /// How many submissions and solvers are in both results.
    std::size_t compared = 0;
};

struct Results {
    std::vector<Submission> submissions;
    Verification verification;
    /// Whose they are, if they were chosen as one author's.
    std::string author;
    /// Set if there is a baseline.
    std::optional<Comparison> comparison;
};

/// How far a batch has come.
struct BatchProgress {
    std::size_t total = 0;
    /// These count the results kept from an earlier run too.
    std::map<Status, std::size_t> verdicts;
    std::size_t unusable = 0;
    std::size_t kept = 0;
    /// The first few unusable entries, each with its reason.
    Strings complaints;
    /// Files that are nobody's submission, each with the reason.
    Strings skipped;
    /// The first few distinct warnings of the verdicts made in this run.
    Strings warnings;

    std::size_t done() const {
        std::size_t count = unusable;
        for (const auto& [status, number] : verdicts) count += number;
        return count;
    }
};

}  // namespace judge
