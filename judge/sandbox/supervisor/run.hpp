// One run: starts the program, holds it to its limits, and measures it.
#pragma once

#include <optional>

#include "sandbox/channel.hpp"
#include "sandbox/supervisor/capture.hpp"
#include "sandbox/supervisor/disk_watch.hpp"
#include "sandbox/supervisor/fork_server.hpp"

namespace judge::sandbox {

class Run {
public:
    /// `cgroup` is null where resources are sampled. `streams` are the Command's descriptors.
    Run(const Command& command, std::vector<Fd> streams, Launcher& launcher,
        ForkServer& fork_server, const Isolation& isolation, const RunCgroup* cgroup,
        std::uint64_t staged_bytes);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;
    /// Leaves no process behind, even after an error.
    ~Run();

    /// Waits for the end. The judge's going away counts as a cancellation.
    RunResult finish(Channel& channel);

private:
    void start(const Command& command, std::array<int, 3> streams, Launcher& launcher);
    std::vector<pid_t> own_processes() const;
    void watch(Channel& channel);
    void listen(Channel& channel);
    void next_lap(Duration wall_time, Channel& channel);
    void note(NotedCall call);
    std::uint64_t drain();
    void check_usage();
    void check_limits();
    void check_wall_time();
    void check_sample();
    void reap_orphans();
    void end_processes();
    bool reap(pid_t wanted, pid_t first);
    void measure();
    void stop_if(bool passed, Stop reason);
    void measure_files(pid_t program);
    bool filled_a_file() const;

    RunLimits limits_;
    ForkServer& fork_server_;
    const Isolation& isolation_;
    const RunCgroup* cgroup_;
    const std::uint64_t staged_bytes_;
    DiskWatch disk_;
    std::vector<Capture> captures_;
    Clock::time_point started_;
    Clock::time_point lap_started_;
    Duration cpu_before_lap_{};
    Clock::time_point last_output_;
    Process process_;
    RunResult result_;
    std::optional<Duration> own_wait_at_start_;
    Duration reaped_cpu_time_{};
    std::uint64_t reaped_peak_bytes_ = 0;
};

}  // namespace judge::sandbox
