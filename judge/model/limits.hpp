// What a submission, a compiler and a jury's program may use.
#pragma once

#include "base/units.hpp"

namespace judge {

/// The bounds on any limit that a package or an option states.
constexpr double least_seconds = 0.001;
constexpr double most_seconds = 86400;
constexpr double most_mib = 1024 * 1024;

struct Limits {
    /// CPU time, for one test.
    Duration time = std::chrono::seconds(2);
    std::uint64_t memory_bytes = 256 * mib;
    /// If 0, the stack may fill the memory.
    std::uint64_t stack_bytes = 0;
    /// Standard output, standard error and files together.
    std::uint64_t output_bytes = 64 * mib;
    /// If not, standard error has no limit, and only its start and its end are kept.
    bool errors_are_output = true;
    /// Whether `time` was worked out from the solvers, on this host.
    bool time_is_derived = false;
    /// All of a submission's files together.
    std::uint64_t source_bytes = 64 * mib;

    Duration compile_time = std::chrono::seconds(60);
    std::uint64_t compile_memory_bytes = 2048 * mib;

    Duration checker_time = std::chrono::seconds(60);
    std::uint64_t checker_memory_bytes = 2048 * mib;
    std::uint64_t checker_output_bytes = 64 * mib;
};

/// By what factors solvers should stay clear of the time limit.
struct TimeMargins {
    double accepted = 2;
    double too_slow = 1.5;
};

/// Room for a program that is only slowed by others, while one that waits for ever still ends.
inline Duration wall_time_for(Duration cpu_time) {
    return 2 * cpu_time + std::chrono::seconds(1);
}

/// Processes and threads, for any one program.
constexpr std::uint64_t most_tasks = 256;

}  // namespace judge
