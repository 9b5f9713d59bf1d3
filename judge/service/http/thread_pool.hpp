// Threads that are started only as they are needed. Asio's pool starts all of its own at once.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>
#include <vector>

namespace judge::service {

/// Safe across threads. It ends once every task has run.
class ThreadPool {
public:
    explicit ThreadPool(std::size_t most_threads) : most_threads_(most_threads) {}

    /// The task must not throw.
    void post(std::function<void()> task);

private:
    void run_tasks(const std::stop_token& stop);

    std::size_t most_threads_;
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<std::function<void()>> tasks_;
    std::size_t idle_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace judge::service
