// What reports are made from: the results of `run`, `batch` and `verify`.
#pragma once

#include <map>

#include "model/verification.hpp"

namespace judge {

struct Submission {
    /// Both are empty for a lone verdict.
    std::string id;
    std::string author;
    /// Why it could not be graded, if it could not. The verdict then holds at most the problem.
    std::string error;
    Verdict verdict;

    const std::string& name() const { return id.empty() ? verdict.submission : id; }
};

struct Results {
    std::vector<Submission> submissions;
    Verification verification;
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
