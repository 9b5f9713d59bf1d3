// The results of one submission's tests and groups, as the scoring rules ask for them.
#pragma once

#include <map>

#include "model/problem.hpp"
#include "model/verdict.hpp"

namespace judge::grade {

/// Where results come from. Tests are taken in order; each is taken or dropped at most once.
class ResultSource {
public:
    virtual ~ResultSource() = default;
    virtual TestResult take(std::size_t test) = 0;
    virtual void drop(std::size_t first, std::size_t end) = 0;
};

/// What a test or a group came to.
struct GroupOutcome {
    Status status = Status::ac;
    double score = 0;
    /// The test to show for a status other than AC.
    const TestResult* cause = nullptr;
};

/// The standing's status, and a message that names its cause.
void set_outcome(const GroupOutcome& outcome, Verdict& verdict);

/// Lists every test and group in `verdict` as not run.
void list_as_skipped(const Problem& problem, Verdict& verdict);

/// A result with the name and the audience of its place in that list.
TestResult as_listed(TestResult result, const TestResult& listed);

class ResultCollector {
public:
    /// `verdict` must list everything as not run, and is filled in as results come.
    ResultCollector(ResultSource& results, bool all_tests, Verdict& verdict);

    /// A test that counts. If it is JE, this throws a JudgeError: no verdict can be trusted then.
    TestResult& take(std::size_t test);
    /// Tests that can no longer change anything. They run only to be shown: all on request, and
    /// otherwise just those of `shown`.
    void pass_over(std::size_t first, std::size_t end, const std::vector<std::size_t>& shown = {});
    /// Makes a test JE, and throws.
    [[noreturn]] void blame_checker(TestResult& test, const Message& fault);

    GroupResult& result_of(const Group& group);
    /// The first of a group's tests that ran and failed, or null.
    const TestResult* first_failure(const Group& group) const;
    /// AC, the first failure's status, or SKIP if some tests did not run and none failed.
    Status status_by_tests(const Group& group) const;

private:
    TestResult& record(std::size_t test);
    [[noreturn]] void give_up_at(const TestResult& test);

    ResultSource& results_;
    bool all_tests_;
    Verdict& verdict_;
    std::map<std::string, GroupResult*> groups_;
    GroupResult root_;
    /// Apart, so that pictures of passed tests cannot crowd out that of the first failure.
    std::size_t room_for_passed_images_ = 512 * kib;
    std::size_t room_for_failed_images_ = 1024 * kib;
};

}  // namespace judge::grade
