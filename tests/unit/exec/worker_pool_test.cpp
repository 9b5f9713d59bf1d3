// Sharing tasks among threads, and the lock that gives one run a quiet machine.
#include "exec/worker_pool.hpp"

#include <atomic>
#include <future>
#include <latch>
#include <set>

#include "base/error.hpp"
#include "support/catch.hpp"

namespace judge::exec {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a pool does each task once, on no more threads than its size", "[pool][threads]") {
    const std::size_t size = GENERATE(1, 3);
    std::vector<int> done(50);
    std::mutex mutex;
    std::set<std::thread::id> threads;
    std::latch all_at_work(static_cast<std::ptrdiff_t>(size));
    WorkerPool(size).for_each(done.size(), [&](std::size_t index) {
        if (index < size) all_at_work.arrive_and_wait();
        ++done[index];
        const std::lock_guard lock(mutex);
        threads.insert(std::this_thread::get_id());
    });
    CHECK(done == std::vector(50, 1));
    CHECK(threads.size() == size);
}

TEST_CASE("a task's exception ends the pool's work and reaches the caller", "[pool][threads]") {
    std::atomic<std::size_t> started = 0;
    const auto fail = [&started](std::size_t /*index*/) {
        ++started;
        throw JudgeError("failed");
    };
    CHECK_THROWS_WITH(WorkerPool(2).for_each(100, fail), "failed");
    CHECK(started <= 2);
}

TEST_CASE("a run that asks for quiet waits for the others to end", "[pool][threads]") {
    RunLock lock(1h);
    std::future<bool> lone;
    {
        const auto turn = lock.beside_others();
        lone = std::async(std::launch::async, [&lock] { return lock.alone().was_alone(); });
        CHECK(lone.wait_for(20ms) == std::future_status::timeout);
    }
    CHECK(lone.get());
}

TEST_CASE("a run that has quiet holds new ones back", "[pool][threads]") {
    RunLock lock(1h);
    std::future<bool> other;
    {
        const auto turn = lock.alone();
        other =
            std::async(std::launch::async, [&lock] { return lock.beside_others().was_alone(); });
        CHECK(other.wait_for(20ms) == std::future_status::timeout);
        CHECK(turn.was_alone());
    }
    CHECK(other.get());
}

// With an unbounded wait, each of these would never return.
TEST_CASE("no run waits for one that does not end", "[pool][threads]") {
    RunLock lock(1ms);
    const auto stuck = GENERATE(false, true) ? lock.alone() : lock.beside_others();
    CHECK_FALSE(lock.beside_others().was_alone());
    CHECK_FALSE(lock.alone().was_alone());
    CHECK_FALSE(stuck.was_alone());
}

}  // namespace
}  // namespace judge::exec
