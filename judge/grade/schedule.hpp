// Runs tests ahead of scoring. Scoring asks for results in order, as if it ran each test
// itself, so the verdict cannot depend on how many workers there are.
#pragma once

#include <condition_variable>
#include <deque>
#include <exception>
#include <functional>
#include <thread>

#include "exec/cancellation.hpp"
#include "grade/scoring/result_collector.hpp"

namespace judge::grade {

class Schedule final : public ResultSource {
public:
    using Job = std::function<TestResult(std::size_t test, const exec::Cancellation& cancellation)>;

    /// Test `i` takes the result of test `duplicates[i]`, which is `i` itself or an earlier one.
    Schedule(std::size_t workers, std::vector<std::size_t> duplicates, Job job);
    Schedule(const Schedule&) = delete;
    Schedule& operator=(const Schedule&) = delete;
    ~Schedule() override;

    /// Waits for a test, and throws whatever its job threw. Once for each test.
    TestResult take(std::size_t test) override;
    /// Says that these tests will not be taken, and stops any that are under way.
    void drop(std::size_t first, std::size_t end) override;

private:
    struct Slot {
        /// How many tests still want this result.
        std::size_t wanted = 0;
        /// Set while it runs.
        exec::Cancellation* cancellation = nullptr;
        std::optional<TestResult> result;
        std::exception_ptr error;
    };

    void work(exec::Cancellation& cancellation);
    void release(std::size_t test);

    std::vector<std::size_t> duplicates_;
    Job job_;
    std::vector<Slot> slots_;
    std::vector<bool> released_;
    std::size_t next_ = 0;
    std::size_t awaited_ = SIZE_MAX;
    std::mutex mutex_;
    std::condition_variable finished_;
    std::deque<exec::Cancellation> cancellations_;
    std::vector<std::jthread> threads_;
};

}  // namespace judge::grade
