#include "sandbox/supervisor/resource_limits.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "sandbox/host_memory.hpp"

namespace judge::sandbox {
namespace {

// glibc reserves the soft limit for each new thread's stack. The kernel refuses a reservation above
// the host's memory, and all of them must fit in the address space. No real stack gets this large.
// An unlimited stack would not do: threads would then get only 2 MiB.
rlim_t largest_stack_bytes(std::uint64_t tasks) {
    constexpr std::uint64_t addresses_for_stacks = std::uint64_t{1} << 45;
    const std::uint64_t host_bytes = host_memory_bytes();
    return std::min(host_bytes - host_bytes / 64,
                    addresses_for_stacks / std::max<std::uint64_t>(tasks, 1));
}

}  // namespace

ResourceLimits::ResourceLimits(const RunLimits& limits) {
    // The hard limit stays high: solutions often lift their own, which the memory limit makes safe.
    stack_bytes_ =
        std::min<rlim_t>(limits.stack_or_memory_bytes(), set(RLIMIT_STACK, RLIM_INFINITY));
    limits_.back().second.rlim_cur =
        std::min<rlim_t>(stack_bytes_, largest_stack_bytes(limits.tasks));

    // Runtimes reserve far more than they use, so any cap on addresses can be the cause of a crash.
    const rlim_t ample_bytes = 4 * limits.memory_bytes + 8192 * mib;
    if (set(RLIMIT_AS, RLIM_INFINITY) < ample_bytes) host_limit_ = "-v";
    if (set(RLIMIT_DATA, RLIM_INFINITY) < ample_bytes) host_limit_ = "-d";
    if (set(RLIMIT_NPROC, RLIM_INFINITY) < limits.tasks) host_limit_ = "-u";
    // One byte over, so that a program that ignores SIGXFSZ is still seen to pass it.
    if (set(RLIMIT_FSIZE, limits.file_bytes + 1) < limits.file_bytes) host_limit_ = "-f";
    // The supervisor enforces CPU time itself; this only ends a program that has lost it.
    const auto cpu_seconds =
        static_cast<rlim_t>(to_seconds(limits.cpu_time) * static_cast<double>(limits.laps));
    cpu_seconds_ = set(RLIMIT_CPU, cpu_seconds + 3);
    if (cpu_seconds_ <= cpu_seconds) host_limit_ = "-t";

    set(RLIMIT_NOFILE, 256);
    set(RLIMIT_CORE, 1);  // 1 also stops dumps to a pipe, which 0 does not.
    set(RLIMIT_MSGQUEUE, 0);
}

// Gives what could be had: only a privileged process may raise a hard limit.
rlim_t ResourceLimits::set(Resource resource, rlim_t wanted) {
    rlimit own{};
    checked(::getrlimit(resource, &own), "read a resource limit");
    const rlimit raised{own.rlim_cur, wanted};
    if (wanted > own.rlim_max && ::setrlimit(resource, &raised) != 0) wanted = own.rlim_max;
    limits_.emplace_back(resource, rlimit{wanted, wanted});
    return wanted;
}

bool ResourceLimits::apply() const noexcept {
    return std::all_of(limits_.begin(), limits_.end(), [](const auto& limit) {
        return ::setrlimit(limit.first, &limit.second) == 0;
    });
}

}  // namespace judge::sandbox
