#include "service/http/thread_pool.hpp"

#include "base/log.hpp"

namespace judge::service {

void ThreadPool::post(std::function<void()> task) {
    std::unique_lock lock(mutex_);
    tasks_.push_back(std::move(task));
    if (tasks_.size() > idle_ && threads_.size() < most_threads_) {
        try {
            threads_.emplace_back([this](const std::stop_token& stop) { run_tasks(stop); });
        } catch (const std::system_error& error) {
            // The task stays for a thread that is there, or for the next one that can be started.
            log::warning(std::string("cannot start a thread: ") + error.what());
        }
    }
    lock.unlock();
    posted_.notify_one();
}

void ThreadPool::run_tasks(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (true) {
        ++idle_;
        if (!posted_.wait(lock, stop, [this] { return !tasks_.empty(); })) return;
        --idle_;
        std::function<void()> task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task();
        task = nullptr;
        lock.lock();
    }
}

}  // namespace judge::service
