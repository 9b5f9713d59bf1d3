// Shares the time of `--seconds` among the stages of a measurement, and reports their progress.
#pragma once

#include <functional>
#include <mutex>

#include "exec/worker_pool.hpp"

namespace judge::verify {

/// Told a line such as "running mutants, 12 of 80, 95 s left", from any one thread at a time.
using ShowProgress = std::function<void(const std::string& stage, const std::string& detail)>;

class Budget {
public:
    Budget(Duration time, ShowProgress show) : time_(time), show_(std::move(show)) {}

    Duration total() const { return time_; }
    Clock::time_point deadline() const { return started_ + time_; }
    Duration left() const { return time_ - since(started_); }

    /// It may use this share of the time that is left. What it does not use stays for the others.
    void start_stage(std::string name, double share);
    /// These are safe across threads.
    bool stage_is_over() const { return Clock::now() >= stage_end_; }
    void show(const std::string& done);

    /// A stage of independent jobs. None is started once the stage is over.
    void run_stage(std::string name, double share, const exec::WorkerPool& pool, std::size_t jobs,
                   const std::function<void(std::size_t)>& job);

private:
    Duration time_;
    ShowProgress show_;
    Clock::time_point started_ = Clock::now();
    std::string stage_;
    Clock::time_point stage_end_;
    std::mutex mutex_;
};

}  // namespace judge::verify
