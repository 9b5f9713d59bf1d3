// A job with all that it takes to grade it, and its state while it is graded.
#pragma once

#include <atomic>

#include "exec/cancellation.hpp"
#include "service/storage/records.hpp"
#include "service/storage/snapshot.hpp"

namespace judge::service {

struct Task {
    std::string submission;
    std::string problem;
    std::string language;
    std::string source;
    std::function<std::shared_ptr<const Snapshot>(const BeforeWaiting&)> get_snapshot;
    /// Its function tests, if it has any.
    std::string tests;
    Kind kind = Kind::submission;
    std::string details;
    std::int64_t generation = 0;
};

/// `tests` are its function tests, or their hash.
inline bool needs_snapshot(Kind kind, const std::string& tests) {
    return kind != Kind::run && kind != Kind::judge0 && tests.empty();
}

/// Safe across threads.
struct TaskControl {
    exec::Cancellation cancellation;
    std::atomic<std::size_t> tests_done = 0;
    std::atomic<std::size_t> tests_total = 0;
};

}  // namespace judge::service
