// Grades a source on an input that need not be one of the problem's tests.
#pragma once

#include "base/temp_folder.hpp"
#include "grade/grade.hpp"
#include "prepare/validators.hpp"

namespace judge::prepare {

/// A test that lasts as long as its files do.
struct NewTest {
    Test test;
    /// Set if the validators refuse the input under the settings of every test.
    std::optional<Rejection> rejection;
    std::shared_ptr<const TempFolder> folder;
};

/// One test for each way in which validators are called, the last first. A new input takes the
/// settings of the first of these under which it is valid.
std::vector<Test> patterns_among(const std::vector<Test>& tests);

/// Once made, it is safe across threads. Whatever is wrong with the
/// problem is a JudgeError, and never a verdict on the source.
class AdHocTests {
public:
    /// The problem must have been read whole. Its own tests are made only if the time limit has to
    /// be derived from them.
    AdHocTests(Problem problem, const std::optional<Source>& reference, grade::Context& context);
    AdHocTests(const AdHocTests&) = delete;
    AdHocTests& operator=(const AdHocTests&) = delete;

    /// Without its tests.
    const grade::PreparedProblem& problem() const { return *problem_; }

    /// Whether the problem has validators, and all of them run here.
    bool is_validated() const { return !validators_->empty() && validators_->unusable().empty(); }

    /// It takes the settings of the last of the problem's tests under which it is valid. Its
    /// answer is empty.
    NewTest admit(const std::string& name, const Bytes& input) const;
    /// Has the reference solver make the answer.
    void answer(NewTest& made) const;
    /// Grades the reference solver, which must be accepted. Its limits are the jury's.
    TestResult vouch_for(const Test& test) const;
    /// A score is given for the test alone.
    Verdict grade(const Source& source, const Test& test, const grade::Options& options = {}) const;

private:
    grade::Context& context_;
    std::vector<Test> patterns_;
    grade::Prepared problem_;
    std::optional<Validators> validators_;
    std::optional<grade::Runnable> reference_;
};

}  // namespace judge::prepare
