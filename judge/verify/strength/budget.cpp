#include "verify/strength/budget.hpp"

#include <atomic>

#include "base/log.hpp"

namespace judge::verify {

void Budget::start_stage(std::string name, double share) {
    stage_ = std::move(name);
    stage_end_ = Clock::now() + from_seconds(to_seconds(left()) * share);
    log::debug(stage_ + ", after " + seconds_text(since(started_)));
    show("");
}

void Budget::show(const std::string& done) {
    const std::lock_guard lock(mutex_);
    const std::string seconds = format_number(std::max(0.0, std::ceil(to_seconds(left()))));
    if (show_) show_(stage_, done + (done.empty() ? "" : ", ") + "at most " + seconds + " s left");
}

void Budget::run_stage(std::string name, double share, const exec::WorkerPool& pool,
                       std::size_t jobs, const std::function<void(std::size_t)>& job) {
    if (jobs == 0) return;
    start_stage(std::move(name), share);
    std::atomic<std::size_t> done = 0;
    pool.for_each(jobs, [&](std::size_t index) {
        if (index > 0 && stage_is_over()) return;
        job(index);
        show(std::to_string(++done) + " of " + std::to_string(jobs));
    });
}

}  // namespace judge::verify
