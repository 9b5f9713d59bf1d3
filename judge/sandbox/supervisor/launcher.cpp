#include "sandbox/supervisor/launcher.hpp"

#include <linux/capability.h>
#include <linux/sched.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

#include "base/error.hpp"
#include "sandbox/supervisor/resource_limits.hpp"

namespace judge::sandbox {
namespace {

// Everything that the child needs, worked out before the clone.
struct Plan {
    const Isolation& isolation;
    SyscallFilter& filter;
    int listener_outlet;
    const RunCgroup* cgroup_to_join;
    std::array<int, 3> streams;
    const char* folder;
    ResourceLimits limits;
    std::vector<char*> arguments;
    std::vector<char*> environment;
    Launcher::Complaint* complaint;
};

bool drop_capabilities() {
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    return ::syscall(SYS_capset, &header, none.data()) == 0;
}

// Returns only on failure, with the step that failed. Nothing here may allocate.
const char* become_program(const Plan& plan) noexcept {
    for (int stream = 0; stream < 3; ++stream) {
        if (::dup2(plan.streams[stream], stream) < 0) return "connect a standard stream";
    }
    if (::setpgid(0, 0) != 0) return "make a process group";
    if (::chdir(plan.folder) != 0) return "enter the working folder";
    if (plan.cgroup_to_join != nullptr && !plan.cgroup_to_join->join()) return "join the cgroup";
    if (const char* step = plan.isolation.confine_child()) return step;
    if (!plan.limits.apply()) return "set a resource limit";
    if (!drop_capabilities()) return "drop capabilities";
    // After the change of user, which clears it.
    if (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) return "tie the program to its supervisor";
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    Fd listener;
    if (!plan.filter.load(listener)) return "load the system-call filter";
    if (listener && !send_descriptors(plan.listener_outlet, std::array{listener.get()})) {
        return "hand over the filter's listener";
    }
    ::execve(plan.arguments[0], plan.arguments.data(), plan.environment.data());
    return "execute";
}

int child_main(void* opaque_plan) {
    const Plan& plan = *static_cast<const Plan*>(opaque_plan);
    const char* step = become_program(plan);
    *plan.complaint = {step, errno};
    ::_exit(127);
}

// Joining a version 2 cgroup later would wait for the kernel to reach a quiet point.
pid_t clone_into_cgroup(Plan plan, int cgroup, unsigned long password, int& handle) {
    plan.cgroup_to_join = nullptr;
    clone_args arguments{};
    arguments.flags = CLONE_VFORK | CLONE_PIDFD | CLONE_INTO_CGROUP;
    arguments.pidfd = reinterpret_cast<std::uintptr_t>(&handle);
    arguments.exit_signal = SIGCHLD;
    arguments.cgroup = static_cast<std::uint64_t>(cgroup);
    const long id = ::syscall(SYS_clone3, &arguments, sizeof arguments, password);
    if (id == 0) child_main(&plan);
    return static_cast<pid_t>(id);
}

pid_t clone_sharing_memory(Plan& plan, int& handle) {
    alignas(64) static std::array<char, 64 * kib> stack;
    // From the middle, whichever way stacks grow.
    return ::clone(child_main, &stack[stack.size() / 2],
                   CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, &plan, &handle);
}

}  // namespace

Launcher::Launcher(const Isolation& isolation, Confinement confinement, bool has_cgroups)
    : isolation_(isolation), confinement_(confinement), has_cgroups_(has_cgroups) {
    void* shared = ::mmap(nullptr, sizeof(Complaint), PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) throw_errno("map a page");
    complaint_ = static_cast<Complaint*>(shared);

    checked(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
    if (confinement == Confinement::none) return;
    checked(::getrandom(&clone3_password_, sizeof clone3_password_, 0), "get random bytes");
    // A process can have one listener: ours, unless each program loads a filter of its own.
    const bool listen = confinement == Confinement::namespaces && has_cgroups;
    if (!SyscallFilter::for_supervisor(clone3_password_, listen).load(listener_)) {
        throw_errno("load the system-call filter");
    }
}

SyscallFilter::Extras Launcher::extras_for(const RunLimits& limits) const {
    return {.without_namespaces = confinement_ == Confinement::landlock,
            .without_cgroup = !has_cgroups_,
            .without_child_processes = !limits.child_processes};
}

SyscallFilter& Launcher::filter_for(const RunLimits& limits) {
    std::optional<SyscallFilter>& filter = filters_[limits.child_processes ? 1 : 0];
    if (filter) return *filter;
    if (confinement_ == Confinement::none) return filter.emplace();
    return filter.emplace(SyscallFilter::for_program(extras_for(limits)));
}

Process Launcher::launch(const Command& command, std::array<int, 3> streams,
                         const RunCgroup* cgroup) {
    return launch_under(filter_for(command.limits), command, streams, cgroup);
}

Process Launcher::launch_fork_server(const Command& command, std::array<int, 3> streams) {
    SyscallFilter::Extras extras = extras_for(command.limits);
    extras.is_fork_server = true;
    SyscallFilter filter = SyscallFilter::for_program(extras);
    return launch_under(filter, command, streams, nullptr);
}

Process Launcher::launch_under(SyscallFilter& filter, const Command& command,
                               std::array<int, 3> streams, const RunCgroup* cgroup) {
    if (command.arguments.empty()) throw JudgeError("the command is empty");
    Plan plan{.isolation = isolation_,
              .filter = filter,
              .listener_outlet = listener_post_.second.get(),
              .cgroup_to_join = cgroup,
              .streams = streams,
              .folder = command.folder.c_str(),
              .limits = ResourceLimits(command.limits),
              .arguments = as_c_strings(command.arguments),
              .environment = as_c_strings(command.environment),
              .complaint = complaint_};
    *complaint_ = {};

    int handle = -1;
    pid_t id = -1;
    if (cgroup != nullptr && cgroup->clone_target() >= 0) {
        id = clone_into_cgroup(plan, cgroup->clone_target(), clone3_password_, handle);
    }
    if (id < 0) id = checked(clone_sharing_memory(plan, handle), "start a process");
    Process process{id, Fd(handle), plan.limits.stack_bytes(), plan.limits.host_limit()};

    if (complaint_->step != nullptr) {
        ::waitpid(id, nullptr, 0);
        errno = complaint_->error;
        throw JudgeError(command.arguments[0] + ": cannot " + complaint_->step + ": " +
                         errno_text());
    }
    if (filter.has_listener()) listener_ = take_descriptor(listener_post_.first.get());
    process.listener = listener_.get();
    return process;
}

}  // namespace judge::sandbox
