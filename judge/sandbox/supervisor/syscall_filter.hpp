// The system calls that programs may not make. These are deny lists: an allow list would turn each
// new libc into a wrong verdict.
#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <vector>

#include "base/fd.hpp"

namespace judge::sandbox {

class SyscallFilter {
public:
    /// Loaded once by the supervisor and inherited. A filter cannot read the flags of `clone3`, so
    /// that call is refused unless its unused third argument is `clone3_password`.
    static SyscallFilter for_supervisor(unsigned long clone3_password, bool with_listener);

    struct Extras {
        /// Closes what Landlock leaves open to a program that shares the host's namespaces.
        bool without_namespaces = false;
        /// Closes the ways to use memory that sampling does not see.
        bool without_cgroup = false;
        bool without_child_processes = false;
        /// Keeps the program's forks from reaching it, or each other.
        bool is_fork_server = false;
    };
    /// Loaded by each program on top of the supervisor's. Empty, and free, if there are no extras.
    static SyscallFilter for_program(Extras extras);

    bool has_listener() const { return has_listener_; }
    /// Applies the filter to the calling process, and sets `listener` if it has one. Does not
    /// allocate.
    bool load(Fd& listener) noexcept;

private:
    void append(const std::vector<sock_filter>& instructions);

    std::vector<sock_filter> program_;
    /// The instructions that compare an argument with the caller's own pid, and the sign it has.
    std::vector<std::pair<std::size_t, int>> own_pid_slots_;
    bool has_listener_ = false;
};

/// Calls that would fail anyway, but that pass by the supervisor so that a verdict can name them.
enum class NotedCall { none, child_process, impossible_allocation };

/// Fails the call that is waiting at a filter's listener, and says what it was.
NotedCall answer_call(int listener);
/// Lets that call go ahead instead. Only while no untrusted program is running.
void allow_call(int listener);

}  // namespace judge::sandbox
