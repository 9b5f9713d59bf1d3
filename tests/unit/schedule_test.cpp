// The order of results.
#include "grade/schedule.hpp"

#include <poll.h>

#include <atomic>
#include <deque>
#include <latch>

#include "base/error.hpp"
#include "support/catch.hpp"

namespace judge::grade {
namespace {

/// Workers that start no sandbox.
class Crew {
public:
    explicit Crew(std::size_t size) {
        for (std::size_t index = 0; index < size; ++index) {
            workers.push_back(&owned_.emplace_back(unbuilt_.host, run_lock_));
        }
    }
    std::vector<Worker*> workers;

private:
    // Building a Host can move this process to another cgroup. Workers only keep its address.
    union Unbuilt {
        Unbuilt() {}
        ~Unbuilt() {}
        sandbox::Host host;
    } unbuilt_;
    RunLock run_lock_;
    std::deque<Worker> owned_;
};

bool is_cancelled(const Worker& worker, int patience_ms = 0) {
    pollfd watched{worker.cancel_fd(), POLLIN, 0};
    return ::poll(&watched, 1, patience_ms) == 1;
}

// Only ever used up by a test that fails, which would otherwise hang.
constexpr int long_wait_ms = 60'000;

TestResult result_for(std::size_t test) {
    return {{.message = "test " + std::to_string(test)}};
}

TEST_CASE("results are the same for any number of workers, and twins run once", "[schedule]") {
    const Crew crew(GENERATE(1, 2, 3, 16));
    const std::vector<std::size_t> duplicates{0, 1, 0, 3, 4, 1, 6, 0};
    std::atomic<int> runs = 0;
    Schedule schedule(crew.workers, duplicates, [&](std::size_t test, Worker& /*worker*/) {
        ++runs;
        return result_for(test);
    });
    for (std::size_t test = 0; test < duplicates.size(); ++test) {
        CHECK(schedule.take(test).message == result_for(duplicates[test]).message);
    }
    CHECK(runs == 5);
}

TEST_CASE("results come in test order when later tests finish first", "[schedule]") {
    const Crew crew(2);
    std::latch others(3);
    Schedule schedule(crew.workers, {0, 1, 2, 3}, [&](std::size_t test, Worker& /*worker*/) {
        if (test == 0) others.wait();
        if (test != 0) others.count_down();
        return result_for(test);
    });
    for (std::size_t test = 0; test < 4; ++test) {
        CHECK(schedule.take(test).message == result_for(test).message);
    }
}

TEST_CASE("a job's exception reaches only whoever takes that test", "[schedule]") {
    const Crew crew(GENERATE(1, 4));
    Schedule schedule(crew.workers, {0, 1, 2, 3}, [](std::size_t test, Worker& /*worker*/) {
        if (test % 2 == 1) throw JudgeError(result_for(test).message);
        return result_for(test);
    });
    CHECK(schedule.take(0).message == "test 0");
    schedule.drop(1, 2);
    CHECK(schedule.take(2).message == "test 2");
    CHECK_THROWS_WITH(schedule.take(3), "test 3");
}

TEST_CASE("dropping stops running tests, skips waiting ones and spares the rest", "[schedule]") {
    const Crew crew(2);
    std::latch running(2);
    std::atomic<int> runs = 0;
    std::atomic<int> stopped = 0;
    {
        // Test 4 is a twin of test 3, which must therefore run although it is dropped.
        Schedule schedule(crew.workers, {0, 1, 2, 3, 3}, [&](std::size_t test, Worker& worker) {
            ++runs;
            if (test < 2) running.count_down();
            if (is_cancelled(worker, test < 2 ? long_wait_ms : 0)) ++stopped;
            return result_for(test);
        });
        running.wait();
        schedule.drop(0, 4);
        CHECK(schedule.take(4).message == "test 3");
    }
    CHECK(runs == 3);
    CHECK(stopped == 2);
}

TEST_CASE("an abandoned schedule stops its workers and leaves them ready", "[schedule]") {
    const Crew crew(2);
    std::latch running(2);
    std::atomic<int> stopped = 0;
    {
        const Schedule schedule(crew.workers, {0, 1}, [&](std::size_t test, Worker& worker) {
            running.count_down();
            if (is_cancelled(worker, long_wait_ms)) ++stopped;
            return result_for(test);
        });
        running.wait();
    }
    CHECK(stopped == 2);
    for (const Worker* worker : crew.workers) CHECK_FALSE(is_cancelled(*worker));
}

}  // namespace
}  // namespace judge::grade
