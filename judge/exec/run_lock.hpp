// Lets runs go side by side, or gives one of them a quiet machine for a short while. It only makes
// timing fairer, so no wait is longer than its patience: a run that has waited that long goes on.
#pragma once

#include <condition_variable>
#include <mutex>

#include "base/units.hpp"

namespace judge::exec {

/// Safe across threads.
class RunLock {
public:
    /// Held for as long as a run lasts.
    class Turn {
    public:
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn();

        /// Whether no other run has overlapped this one so far.
        bool was_alone() const;

    private:
        friend class RunLock;
        Turn(RunLock& lock, bool asked_for_quiet);

        RunLock& lock_;
        bool asked_for_quiet_;
        bool started_alone_;
        std::uint64_t number_;
    };

    explicit RunLock(Duration patience = std::chrono::seconds(2)) : patience_(patience) {}

    /// Waits while another run has asked for quiet, until the patience has passed since it asked.
    Turn beside_others();
    /// Waits for the runs under way to end, and holds new ones back.
    Turn alone();

private:
    const Duration patience_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t running_ = 0;
    std::uint64_t started_ = 0;
    /// The runs that have asked for quiet and not ended, and when the last request lapses.
    std::size_t wanting_quiet_ = 0;
    Clock::time_point quiet_until_;
};

}  // namespace judge::exec
