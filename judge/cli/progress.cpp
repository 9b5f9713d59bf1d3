#include "cli/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

#include "base/log.hpp"
#include "cli/output.hpp"
#include "report/batch_text.hpp"

namespace judge::cli {
namespace {

constexpr const char* clear_line = "\r\x1B[K";

std::size_t terminal_width() {
    winsize size{};
    const bool known = ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : 80;
}

}  // namespace

ProgressBar::ProgressBar(bool wanted) : enabled_(wanted && is_terminal(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() {
    if (started_) std::fputs(clear_line, stderr);
}

bool ProgressBar::is_due() {
    if (!enabled_ || (started_ && since(shown_) < std::chrono::milliseconds(100))) return false;
    shown_ = Clock::now();
    if (!started_) started_ = shown_;
    return true;
}

// The cursor is left at the start, so that a log line overwrites the bar.
void ProgressBar::draw(const std::string& line) {
    std::fputs((clear_line + line + "\r").c_str(), stderr);
}

void ProgressBar::show(const BatchProgress& progress) {
    if (is_due()) draw(report::progress_line(progress, since(*started_), terminal_width() - 1));
}

void ProgressBar::show(const std::string& stage, const std::string& detail) {
    if (!enabled_ && logged_stages_.insert(stage).second) log::info(stage + ": " + detail);
    if (is_due()) draw((stage + ": " + detail).substr(0, terminal_width() - 1));
}

}  // namespace judge::cli
