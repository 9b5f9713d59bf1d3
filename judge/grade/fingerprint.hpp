// Tells whether grading something again could give another verdict. Every kept result has its key
// from here: a batch's lines, a derived time limit, and what `verify` remembers.
#pragma once

#include <mutex>

#include "base/hash.hpp"
#include "model/problem.hpp"

namespace judge::grade {

class PreparedProblem;

/// A tree of hashes, so that a result about one test outlives a change to another. It covers
/// neither the statement, nor where the files lie, nor the host. Safe across threads.
class Fingerprint {
public:
    explicit Fingerprint(const PreparedProblem& problem) : problem_(problem) {}

    /// How any test is run and checked: the task type, the jury's programs and their limits.
    const std::string& of_checking() const;
    /// How submissions are built, and what they may use.
    std::string of_submission_rules() const;
    /// Differs for any two tests that a submission or a checker could tell apart.
    std::string of_test(const Test& test) const;
    /// All of these, the tests' names and the rules of scoring.
    const std::string& whole() const;

private:
    const PreparedProblem& problem_;
    mutable std::mutex checking_mutex_;
    mutable std::string checking_;
    mutable std::mutex whole_mutex_;
    mutable std::string whole_;
};

void add_files(const std::vector<SourceFile>& files, Key& key);
void add_source(const Source& source, Key& key);
/// The problem's compiler flags, and how its grader calls a submission.
void add_build_rules(const Problem& problem, Key& key);

}  // namespace judge::grade
