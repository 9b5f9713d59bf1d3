// Bounds how many jobs are graded at once. There are more threads than slots, so that a thread can
// give its slot up while it prepares a problem.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

namespace judge::service {

/// Safe across threads.
class JobSlots {
public:
    explicit JobSlots(std::size_t count) : free_(count) {}

    /// For a thread with no job. It comes after those that have one.
    void take();
    /// For a thread whose job is waiting. `on_waiting` should make idle threads call `give_way`.
    void take_back(const std::function<void()>& on_waiting);
    void release();
    /// Between jobs: hands the caller's slot to any job that is waiting, and then takes another.
    void give_way();

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t free_;
    std::size_t waiting_jobs_ = 0;
};

}  // namespace judge::service
