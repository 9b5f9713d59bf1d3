// Decides from samples how much of an interaction's wall time is the submission's own. Neither a
// slow interactor nor a busy host may use up its wall limit.
#pragma once

#include "exec/command.hpp"

namespace judge::grade {

struct InteractionSample {
    exec::Activity submission = exec::Activity::runnable;
    /// The interactor is asleep or has ended.
    bool interactor_idle = false;
    /// The pipe to the interactor is full.
    bool flooded = false;
    /// What that pipe holds.
    std::size_t unread_bytes = 0;
};

class InteractionClock {
public:
    explicit InteractionClock(Duration wall_limit) : limit_(wall_limit) {}

    /// Takes the sample to stand for the last `period`.
    void add(const InteractionSample& sample, Duration period);

    /// The time for which the submission was blocked by its own doing.
    Duration blocked() const { return blocked_; }
    bool blocked_too_long() const { return blocked_ > limit_; }
    /// It has wanted a core for a whole wall limit, while the interactor did nothing. Its CPU limit
    /// would have come first, had it been given one.
    bool runnable_too_long() const { return runnable_ > limit_; }
    bool expired() const { return blocked_too_long() || runnable_too_long(); }
    /// The interactor has slept on the same unread input for half of the wall limit.
    bool input_ignored() const { return ignored_ > limit_ / 2; }

    /// Makes this the outcome of a run that was ended because the clock had expired.
    void pass_wall_limit(exec::RunResult& outcome) const;

private:
    Duration limit_;
    Duration blocked_{};
    Duration runnable_{};
    Duration ignored_{};
    std::size_t unread_bytes_ = 0;
};

}  // namespace judge::grade
