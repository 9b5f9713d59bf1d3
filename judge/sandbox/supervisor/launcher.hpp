// From a Command to a running, confined process. All that happens between clone and exec is here.
#pragma once

#include <array>
#include <optional>

#include "sandbox/channel.hpp"
#include "sandbox/supervisor/cgroups.hpp"
#include "sandbox/supervisor/isolation.hpp"
#include "sandbox/supervisor/syscall_filter.hpp"

namespace judge::sandbox {

struct Process {
    pid_t id = 0;
    /// Readable once the process has ended.
    Fd handle;
    std::uint64_t stack_limit_bytes = 0;
    std::string host_limit;
    /// Readable when a call waits for `answer_call`. Negative if the host allows no listener.
    int listener = -1;
};

class Launcher {
public:
    /// Loads the filter that the supervisor shares with its programs.
    Launcher(const Isolation& isolation, Confinement confinement, bool has_cgroups);

    /// Returns once the program has been executed. `cgroup` may be null.
    Process launch(const Command& command, std::array<int, 3> streams, const RunCgroup* cgroup);
    /// Likewise, in no cgroup, and out of reach of the processes that it forks.
    Process launch_fork_server(const Command& command, std::array<int, 3> streams);

    /// Where a child that cannot reach exec says why.
    struct Complaint {
        const char* step;
        int error;
    };

private:
    SyscallFilter::Extras extras_for(const RunLimits& limits) const;
    SyscallFilter& filter_for(const RunLimits& limits);
    Process launch_under(SyscallFilter& filter, const Command& command, std::array<int, 3> streams,
                         const RunCgroup* cgroup);

    const Isolation& isolation_;
    Confinement confinement_;
    bool has_cgroups_;
    unsigned long clone3_password_ = 0;
    std::array<std::optional<SyscallFilter>, 2> filters_;
    Complaint* complaint_;
    Fd listener_;
    /// Carries the listener of a filter that a child loaded.
    std::pair<Fd, Fd> listener_post_ = make_socket_pair();
};

}  // namespace judge::sandbox
