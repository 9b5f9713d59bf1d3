#include "cli/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/log.hpp"
#include "cli/output.hpp"
#include "report/batch_text.hpp"

namespace judge::cli {
namespace {

constexpr auto redraw_interval = std::chrono::milliseconds(100);
// A command that ends sooner is better without a flicker.
constexpr auto first_draw_delay = std::chrono::milliseconds(300);

// The last column is left free, as some terminals wrap on it.
std::size_t line_width() {
    winsize size{};
    const bool known = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return (known ? size.ws_col : 80) - 1;
}

}  // namespace

ProgressBar::ProgressBar(const OutputOptions& output, const Progress& progress, Series series)
    : progress_(progress),
      series_(series),
      enabled_(!output.quiet && !output.verbose && is_terminal(STDERR_FILENO)) {
    if (enabled_) follower_ = std::jthread([this](const std::stop_token& stop) { follow(stop); });
}

void ProgressBar::close() {
    if (!follower_.joinable()) return;
    follower_.request_stop();
    follower_.join();
    log::set_status_line("");
}

void ProgressBar::follow(const std::stop_token& stop) {
    std::condition_variable_any timer;
    std::unique_lock lock(mutex_);
    std::optional<Clock::time_point> drawn;
    const auto is_stopped = [&stop] { return stop.stop_requested(); };
    for (auto wait = first_draw_delay; !timer.wait_for(lock, stop, wait, is_stopped);
         wait = redraw_interval) {
        if (batch_started_) return;
        if (const auto reading = progress_.read()) {
            draw(report::progress_line(*reading), reading->left.value_or(Duration{}));
            drawn = Clock::now();
        } else if (drawn > shown_) {
            log::set_status_line("");
        }
    }
}

// The problems to come are taken to be like those that are done.
void ProgressBar::draw(const std::string& line, Duration left) const {
    std::string text = line;
    if (series_.total > 1) {
        text = "problem " + std::to_string(series_.done + 1) + "/" + std::to_string(series_.total) +
               ": " + line;
    }
    if (series_.done > 0) {
        const double each = to_seconds(series_.time) / static_cast<double>(series_.done);
        const double this_one = std::max(to_seconds(left), each - to_seconds(since(opened_)));
        const auto later = static_cast<double>(series_.total - series_.done - 1);
        text += ", about " + report::clock_text(std::ceil(this_one + each * later)) + " in all";
    }
    log::set_status_line(text.substr(0, line_width()));
}

void ProgressBar::show(const BatchProgress& progress) {
    if (!enabled_) return;
    const std::lock_guard lock(mutex_);
    if (batch_started_ && since(shown_) < redraw_interval) return;
    shown_ = Clock::now();
    if (!batch_started_) batch_started_ = shown_;
    draw(report::progress_line(progress, since(*batch_started_), line_width()));
}

void ProgressBar::show(const std::string& stage, const std::string& detail) {
    const std::lock_guard lock(mutex_);
    if (!enabled_ && logged_stages_.insert(stage).second) log::info(stage + ": " + detail);
    if (!enabled_ || since(shown_) < redraw_interval) return;
    shown_ = Clock::now();
    draw(stage + ": " + detail);
}

}  // namespace judge::cli
