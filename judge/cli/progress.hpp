// A line of progress, on stderr if that is a terminal.
#pragma once

#include <set>

#include "model/results.hpp"

namespace judge::cli {

class ProgressBar {
public:
    explicit ProgressBar(bool wanted);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(const BatchProgress& progress);
    /// Where there is no terminal, each stage is logged once.
    void show(const std::string& stage, const std::string& detail);

private:
    bool is_due();
    static void draw(const std::string& line);

    std::set<std::string> logged_stages_;
    bool enabled_;
    std::optional<Clock::time_point> started_;
    Clock::time_point shown_;
};

}  // namespace judge::cli
