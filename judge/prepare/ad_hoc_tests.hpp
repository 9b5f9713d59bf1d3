// Grades a source on an input that need not be one of the problem's tests.
#pragma once

#include "base/temp_folder.hpp"
#include "prepare/validators.hpp"

namespace judge::prepare {

/// A test that lasts as long as its files do.
struct NewTest {
    Test test;
    /// Set if the validators refuse the input under the settings of every test.
    std::optional<prepare::Rejection> rejection;
    std::shared_ptr<const TempFolder> folder;
};

/// Once made, it is safe for several threads, each with its own worker. Whatever is wrong with the
/// problem is a JudgeError, and never a verdict on the source.
class AdHocTests {
public:
    /// The problem must have been read whole. Its own tests are made only if the time limit has to
    /// be derived from them.
    AdHocTests(Problem problem, const std::optional<Source>& reference, grade::Context& context);
    AdHocTests(const AdHocTests&) = delete;
    AdHocTests& operator=(const AdHocTests&) = delete;

    /// Without its tests.
    const grade::ReadyProblem& problem() const { return problem_; }

    /// It takes the settings of the last of the problem's tests under which it is valid. Its
    /// answer is empty.
    NewTest admit(const std::string& name, const Bytes& input, grade::Worker& worker) const;
    /// Has the reference solver make the answer.
    void answer(NewTest& made, grade::Worker& worker) const;
    /// Grades the reference solver, which must be accepted. Its limits are the jury's.
    TestResult vouch_for(const Test& test, grade::Worker& worker) const;
    /// A score is given for the test alone.
    Verdict grade(const Source& source, const Test& test, grade::Worker& worker) const;

private:
    grade::ReadyProblem problem_;
    grade::Context& context_;
    std::optional<prepare::Validators> validators_;
    std::optional<grade::Runnable> reference_;
    /// One test for each way in which validators are called, the last first.
    std::vector<Test> patterns_;
};

}  // namespace judge::prepare
