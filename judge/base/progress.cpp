#include "base/progress.hpp"

#include <algorithm>

namespace judge {

void Pace::note_step(Clock::time_point end) {
    constexpr std::size_t most_steps = 32;
    ends_.push_back(end);
    if (ends_.size() > most_steps + 1) ends_.pop_front();
}

std::optional<Duration> Pace::time_for(std::size_t steps, Clock::time_point now) const {
    if (ends_.size() == 1) return std::nullopt;
    const auto seconds = [](Clock::duration time) {
        return std::chrono::duration<double>(time).count();
    };
    const auto noted = static_cast<double>(ends_.size() - 1);
    // A step that is overdue slows the pace before it has ended.
    const double each = std::max(seconds(ends_.back() - ends_.front()) / noted,
                                 seconds(now - ends_.front()) / (noted + 1));
    const double spent = std::min(each, seconds(now - ends_.back()));
    return from_seconds(std::max(0.0, each * static_cast<double>(steps) - spent));
}

Progress::Stage::Stage(Progress& progress, std::string name, std::size_t total,
                       std::optional<Clock::time_point> deadline)
    : progress_(progress), state_{.stage = std::move(name), .total = total}, deadline_(deadline) {
    const std::lock_guard lock(progress_.mutex_);
    progress_.stages_.push_back(this);
}

Progress::Stage::~Stage() {
    const std::lock_guard lock(progress_.mutex_);
    std::erase(progress_.stages_, this);
}

void Progress::Stage::step() {
    const std::lock_guard lock(progress_.mutex_);
    ++state_.done;
    pace_.note_step(Clock::now());
}

void Progress::Stage::skip(std::size_t steps) {
    const std::lock_guard lock(progress_.mutex_);
    state_.done += steps;
}

std::optional<Progress::Reading> Progress::read() const {
    const std::lock_guard lock(mutex_);
    if (stages_.empty()) return std::nullopt;
    const Stage& stage = *stages_.back();
    Reading reading = stage.state_;
    if (reading.total > 0) {
        reading.done = std::min(reading.done, reading.total);
        reading.left = stage.pace_.time_for(reading.total - reading.done, Clock::now());
    }
    if (stage.deadline_) {
        const Duration most = std::max(Duration{}, -since(*stage.deadline_));
        reading.left = std::min(reading.left.value_or(most), most);
    }
    return reading;
}

}  // namespace judge
