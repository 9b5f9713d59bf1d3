// Decides how many programs run at once, and shares independent tasks among that many threads.
#pragma once

#include <functional>
#include <optional>

#include "exec/run_lock.hpp"

namespace judge::exec {

/// Safe across threads.
class WorkerPool {
public:
    /// With no `size`, there is one worker for each usable core.
    explicit WorkerPool(std::optional<std::size_t> size) : size_(size) {}

    /// As many workers as this many tasks can keep busy, and at least one.
    std::size_t workers_for(std::size_t tasks) const;

    /// Calls `task` once for each index below `count`, starting them in order. If one throws, no
    /// more are started, and the exception comes out once the others have ended.
    void for_each(std::size_t count, const std::function<void(std::size_t index)>& task) const;

    RunLock& run_lock() { return run_lock_; }

private:
    std::optional<std::size_t> size_;
    RunLock run_lock_;
};

}  // namespace judge::exec
