#include "cli/progress.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>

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

void ProgressBar::show(const BatchProgress& progress) {
    if (!enabled_ || (started_ && since(shown_) < std::chrono::milliseconds(100))) return;
    shown_ = Clock::now();
    if (!started_) started_ = shown_;
    // The cursor is left at the start, so that a log line overwrites the bar.
    const std::string line =
        clear_line + report::progress_line(progress, since(*started_), terminal_width() - 1) + "\r";
    std::fputs(line.c_str(), stderr);
}

}  // namespace judge::cli
