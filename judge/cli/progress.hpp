// A line of progress, on stderr if that is a terminal and neither -q nor -v is given.
#pragma once

#include <condition_variable>
#include <set>
#include <thread>

#include "base/progress.hpp"
#include "cli/options.hpp"
#include "model/results.hpp"

namespace judge::cli {

/// Where a command is among its problems.
struct Series {
    std::size_t done = 0;
    std::size_t total = 1;
    /// What those that are done took.
    Duration time{};
};

class ProgressBar {
public:
    /// Follows the stages of `progress`, once the work has gone on for a moment.
    ProgressBar(const OutputOptions& output, const Progress& progress, Series series = {});
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { close(); }

    /// From then on, stages are not shown.
    void show(const BatchProgress& progress);
    /// Where there is no terminal, each stage is logged once.
    void show(const std::string& stage, const std::string& detail);
    /// Clears the line for good, so that results can be printed.
    void close();

private:
    void follow(const std::stop_token& stop);
    void draw(const std::string& line, Duration left = {}) const;

    const Progress& progress_;
    const Series series_;
    const bool enabled_;
    const Clock::time_point opened_ = Clock::now();

    std::mutex mutex_;
    std::set<std::string> logged_stages_;
    std::optional<Clock::time_point> batch_started_;
    /// When `show` last drew.
    Clock::time_point shown_;
    std::jthread follower_;
};

}  // namespace judge::cli
