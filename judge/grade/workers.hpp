// The sandboxes that grading runs in, and what all of them share.
#pragma once

#include <deque>
#include <mutex>
#include <shared_mutex>

#include "cache/cache.hpp"
#include "sandbox/client/sandbox.hpp"
#include "toolchain/compile/compiler.hpp"

namespace judge::grade {

/// Lets tests run side by side, or one of them with the machine to itself.
class RunLock {
public:
    std::shared_lock<std::shared_mutex> beside_others();
    std::unique_lock<std::shared_mutex> alone();

private:
    /// Held while waiting, so that newcomers cannot keep a lone run waiting for ever.
    std::mutex queue_;
    std::shared_mutex road_;
};

/// Grades one test at a time. Each sandbox starts on first use and is replaced if it breaks.
class Worker {
public:
    Worker(sandbox::Host& host, RunLock& run_lock);

    sandbox::Sandbox& submission_box() { return usable(submission_box_); }
    sandbox::Sandbox& jury_box() { return usable(jury_box_); }
    sandbox::Sandbox& scorer_box() { return usable(scorer_box_); }
    RunLock& run_lock() { return run_lock_; }
    void hang_up();

    /// Readable from `cancel` until `resume`. Any thread may call these.
    int cancel_fd() const { return cancellation_.get(); }
    bool is_cancelled() const;
    void cancel();
    void resume();

private:
    sandbox::Sandbox& usable(std::optional<sandbox::Sandbox>& box);

    sandbox::Host& host_;
    RunLock& run_lock_;
    Fd cancellation_;
    std::optional<sandbox::Sandbox> submission_box_;
    std::optional<sandbox::Sandbox> jury_box_;
    std::optional<sandbox::Sandbox> scorer_box_;
};

/// All that a command needs in order to build and run programs. Make it before any thread.
class Context {
public:
    /// With no `worker_count`, there is one for each usable core.
    Context(std::optional<std::size_t> worker_count, bool unsafe_no_sandbox);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context();

    const cache::Cache& cache() const { return cache_; }
    const sandbox::Host& host() const { return host_; }
    toolchain::Compiler& compiler();
    /// Throws now what the first run would, if the host has no sandbox to offer.
    void require_sandbox() { host_.approve(first_worker().submission_box().isolation()); }
    Worker& first_worker() { return workers_.front(); }
    /// One for the caller alone, which `workers_for` never gives. Not while others are at work.
    Worker& add_own_worker() { return own_workers_.emplace_back(host_, run_lock_); }
    /// As many workers as can be kept busy by this many tasks.
    std::vector<Worker*> workers_for(std::size_t tasks);

private:
    cache::Cache cache_;
    sandbox::Host host_;
    RunLock run_lock_;
    std::optional<std::size_t> worker_count_;
    std::deque<Worker> workers_;
    std::deque<Worker> own_workers_;
    std::once_flag compiler_made_;
    std::optional<toolchain::Compiler> compiler_;
};

}  // namespace judge::grade
