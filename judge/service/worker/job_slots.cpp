#include "service/worker/job_slots.hpp"

namespace judge::service {

void JobSlots::take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return free_ > waiting_jobs_; });
    --free_;
}

void JobSlots::take_back(const std::function<void()>& on_waiting) {
    std::unique_lock lock(mutex_);
    ++waiting_jobs_;
    lock.unlock();
    if (on_waiting) on_waiting();
    lock.lock();
    changed_.wait(lock, [this] { return free_ > 0; });
    --waiting_jobs_;
    --free_;
}

void JobSlots::release() {
    const std::lock_guard lock(mutex_);
    ++free_;
    changed_.notify_all();
}

void JobSlots::give_way() {
    {
        const std::lock_guard lock(mutex_);
        if (waiting_jobs_ <= free_) return;
    }
    release();
    take();
}

}  // namespace judge::service
