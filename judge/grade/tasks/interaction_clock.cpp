#include "grade/tasks/interaction_clock.hpp"

namespace judge::grade {

void InteractionClock::add(const InteractionSample& sample, Duration period) {
    using exec::Activity;
    if (sample.submission == Activity::runnable) {
        runnable_ += period;
    } else if (sample.submission == Activity::stopped || sample.interactor_idle || sample.flooded) {
        blocked_ += period;
    }
    if (!sample.interactor_idle) runnable_ = {};

    const bool ignored =
        sample.interactor_idle && sample.unread_bytes != 0 && sample.unread_bytes == unread_bytes_;
    ignored_ = ignored ? ignored_ + period : Duration{};
    unread_bytes_ = sample.unread_bytes;
}

void InteractionClock::pass_wall_limit(exec::RunResult& outcome) const {
    outcome.stop = exec::Stop::wall_time;
    if (blocked_too_long()) return;
    outcome.held_up = std::max(outcome.wall_time - outcome.cpu_time - blocked_, Duration{});
}

}  // namespace judge::grade
