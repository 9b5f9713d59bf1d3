// A batch's progress bar, on stderr if that is a terminal.
#pragma once

#include "model/results.hpp"

namespace judge::cli {

class ProgressBar {
public:
    explicit ProgressBar(bool wanted);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(const BatchProgress& progress);

private:
    bool enabled_;
    std::optional<Clock::time_point> started_;
    Clock::time_point shown_;
};

}  // namespace judge::cli
