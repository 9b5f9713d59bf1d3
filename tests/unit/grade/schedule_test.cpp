// The order of results.
#include "grade/schedule.hpp"

#include <poll.h>

#include <atomic>
#include <latch>

#include "base/error.hpp"
#include "support/catch.hpp"

namespace judge::grade {
namespace {

bool is_cancelled(const exec::Cancellation& cancellation, int patience_ms) {
    pollfd watched{cancellation.fd(), POLLIN, 0};
    return ::poll(&watched, 1, patience_ms) == 1;
}

// Only ever used up by a test that fails, which would otherwise hang.
constexpr int long_wait_ms = 60'000;

TestResult result_for(std::size_t test) {
    return {{.message = for_anyone("test " + std::to_string(test))}};
}

TEST_CASE("results are the same for any number of workers, and duplicates run once",
          "[schedule][threads]") {
    const std::size_t workers = GENERATE(1, 2, 3, 16);
    const std::vector<std::size_t> duplicates{0, 1, 0, 3, 4, 1, 6, 0};
    std::atomic<int> runs = 0;
    Schedule schedule(workers, duplicates,
                      [&](std::size_t test, const exec::Cancellation& /*cancellation*/) {
                          ++runs;
                          return result_for(test);
                      });
    for (std::size_t test = 0; test < duplicates.size(); ++test) {
        CHECK(schedule.take(test).message == result_for(duplicates[test]).message);
    }
    CHECK(runs == 5);
}

TEST_CASE("results come in test order when later tests finish first", "[schedule][threads]") {
    const std::size_t workers = 2;
    std::latch others(3);
    Schedule schedule(workers, {0, 1, 2, 3},
                      [&](std::size_t test, const exec::Cancellation& /*cancellation*/) {
                          if (test == 0) others.wait();
                          if (test != 0) others.count_down();
                          return result_for(test);
                      });
    for (std::size_t test = 0; test < 4; ++test) {
        CHECK(schedule.take(test).message == result_for(test).message);
    }
}

TEST_CASE("a job's exception reaches only whoever takes that test", "[schedule][threads]") {
    const std::size_t workers = GENERATE(1, 4);
    Schedule schedule(workers, {0, 1, 2, 3},
                      [](std::size_t test, const exec::Cancellation& /*cancellation*/) {
                          if (test % 2 == 1) throw JudgeError(result_for(test).message);
                          return result_for(test);
                      });
    CHECK(schedule.take(0).message.jury == "test 0");
    schedule.drop(1, 2);
    CHECK(schedule.take(2).message.jury == "test 2");
    CHECK_THROWS_WITH(schedule.take(3), "test 3");
}

TEST_CASE("dropping stops running tests, skips waiting ones and spares the rest",
          "[schedule][threads]") {
    const std::size_t workers = 2;
    std::latch running(2);
    std::atomic<int> runs = 0;
    std::atomic<int> stopped = 0;
    {
        // Test 4 is a duplicate of test 3, which must therefore run although it is dropped.
        Schedule schedule(workers, {0, 1, 2, 3, 3},
                          [&](std::size_t test, const exec::Cancellation& cancellation) {
                              ++runs;
                              if (test < 2) running.count_down();
                              if (is_cancelled(cancellation, test < 2 ? long_wait_ms : 0))
                                  ++stopped;
                              return result_for(test);
                          });
        running.wait();
        schedule.drop(0, 4);
        CHECK(schedule.take(4).message.jury == "test 3");
    }
    CHECK(runs == 3);
    CHECK(stopped == 2);
}

TEST_CASE("an abandoned schedule stops its workers", "[schedule][threads]") {
    const std::size_t workers = 2;
    std::latch running(2);
    std::atomic<int> stopped = 0;
    {
        const Schedule schedule(workers, {0, 1},
                                [&](std::size_t test, const exec::Cancellation& cancellation) {
                                    running.count_down();
                                    if (is_cancelled(cancellation, long_wait_ms)) ++stopped;
                                    return result_for(test);
                                });
        running.wait();
    }
    CHECK(stopped == 2);
}

}  // namespace
}  // namespace judge::grade
