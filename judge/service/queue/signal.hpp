// Tells threads that poll the database when it is worth looking again.
#pragma once

#include <condition_variable>
#include <mutex>

#include "base/units.hpp"

namespace judge::service {

/// Safe across threads.
class Signal {
public:
    void raise() {
        std::unique_lock lock(mutex_);
        ++count_;
        lock.unlock();
        raised_.notify_all();
    }

    /// Returns once it has been raised since `seen` was last given to it, or in a moment.
    void await(std::uint64_t& seen) {
        std::unique_lock lock(mutex_);
        raised_.wait_for(lock, std::chrono::milliseconds(200), [&] { return count_ != seen; });
        seen = count_;
    }

private:
    std::mutex mutex_;
    std::condition_variable raised_;
    std::uint64_t count_ = 0;
};

}  // namespace judge::service
