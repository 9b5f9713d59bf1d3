#include "exec/run_lock.hpp"

namespace judge::exec {

// The caller holds the mutex.
RunLock::Turn::Turn(RunLock& lock, bool asked_for_quiet)
    : lock_(lock),
      asked_for_quiet_(asked_for_quiet),
      started_alone_(lock.running_++ == 0),
      number_(++lock.started_) {}

RunLock::Turn::~Turn() {
    const std::lock_guard lock(lock_.mutex_);
    --lock_.running_;
    if (asked_for_quiet_) --lock_.wanting_quiet_;
    lock_.changed_.notify_all();
}

bool RunLock::Turn::was_alone() const {
    const std::lock_guard lock(lock_.mutex_);
    return started_alone_ && lock_.started_ == number_;
}

RunLock::Turn RunLock::beside_others() {
    std::unique_lock lock(mutex_);
    const Clock::time_point until = quiet_until_;  // A later request must not lengthen this wait.
    changed_.wait_until(lock, until, [this] { return wanting_quiet_ == 0; });
    return {*this, false};
}

RunLock::Turn RunLock::alone() {
    std::unique_lock lock(mutex_);
    const Clock::time_point until = Clock::now() + patience_;
    ++wanting_quiet_;
    quiet_until_ = until;
    changed_.wait_until(lock, until, [this] { return running_ == 0; });
    return {*this, true};
}

}  // namespace judge::exec
