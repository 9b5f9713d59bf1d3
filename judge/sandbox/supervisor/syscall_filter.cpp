#include "sandbox/supervisor/syscall_filter.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "sandbox/host_memory.hpp"
#include "sandbox/supervisor/landlock.hpp"

namespace judge::sandbox {
namespace {

constexpr std::uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
// Libraries fall back on an older call when a newer one is missing.
constexpr std::uint32_t as_missing = SCMP_ACT_ERRNO(ENOSYS);
constexpr std::uint32_t skip_silently = SCMP_ACT_ERRNO(0);

// Stands for the program's pid, which is filled in after the clone.
constexpr std::uint32_t own_pid = 0x7ADC0DE5;
constexpr std::uint32_t own_group = -own_pid;

#ifdef __s390__
constexpr unsigned clone_flags_argument = 1;
#else
constexpr unsigned clone_flags_argument = 0;
#endif

scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
    return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}
// The kernel ignores the upper half of an `int` argument, so a comparison must too.
scmp_arg_cmp equals(unsigned argument, std::uint32_t value) {
    return masked(argument, UINT32_MAX, value);
}
scmp_arg_cmp differs(unsigned argument, std::uint64_t value) {
    return {argument, SCMP_CMP_NE, value, 0};
}

class Rules {
public:
    Rules() : context_(::seccomp_init(SCMP_ACT_ALLOW), ::seccomp_release) {
        if (!context_) throw JudgeError("cannot start a system-call filter");
        // Another architecture's calls, such as 32-bit ones, would slip past every rule.
        require(::seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
    }

    /// `calls` is a list of names; those that this architecture lacks are passed over.
    void add(std::uint32_t action, std::string_view calls,
             std::initializer_list<scmp_arg_cmp> conditions = {}) {
        for (const std::string& call : split_words(calls)) {
            const int number = ::seccomp_syscall_resolve_name(call.c_str());
            if (number == __NR_SCMP_ERROR) throw JudgeError("libseccomp does not know " + call);
            require(::seccomp_rule_add_array(context_.get(), action, number,
                                             static_cast<unsigned>(conditions.size()),
                                             conditions.begin()));
        }
    }

    std::vector<sock_filter> compile() const {
        const Fd file = make_memory_file();
        require(::seccomp_export_bpf(context_.get(), file.get()));
        const std::string bytes = read_range(file.get(), 0, file_size(file.get()));
        std::vector<sock_filter> program(bytes.size() / sizeof(sock_filter));
        std::memcpy(program.data(), bytes.data(), bytes.size());
        return program;
    }

private:
    static void require(int result) {
        errno = -result;
        checked(result, "build a system-call filter");
    }

    std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void deny_ipc(Rules& rules) {
    rules.add(as_missing,
              "shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl "
              "mq_open mq_unlink");
}

void deny_changing_metadata(Rules& rules) {
    // Linkers and copying tools treat a refusal here as fatal.
    rules.add(skip_silently, "chmod fchmod fchmodat utime utimes futimesat utimensat");
    rules.add(refuse,
              "chown fchown lchown fchownat chown32 fchown32 lchown32 utimensat_time64 setxattr "
              "lsetxattr fsetxattr removexattr lremovexattr fremovexattr truncate truncate64");
    const auto refuse_opening = [&rules](unsigned mask, unsigned flags) {
        rules.add(refuse, "open", {masked(1, mask, flags)});
        rules.add(refuse, "openat", {masked(2, mask, flags)});
    };
    // Before version 3, Landlock lets a file be truncated by opening it without write access.
    refuse_opening(O_ACCMODE | O_TRUNC, O_RDONLY | O_TRUNC);
    // This mode neither reads nor writes, so Landlock lets it open any file or device for ioctl.
    refuse_opening(O_ACCMODE, O_ACCMODE);
    rules.add(as_missing, "openat2");
    // File systems take flags and policies by ioctl, and sockets an owner to signal.
    for (const unsigned family : {unsigned{'f'}, unsigned{'v'}, unsigned{'X'}, 0x89U, 0x94U}) {
        rules.add(SCMP_ACT_ERRNO(ENOTTY), "ioctl", {masked(1, 0xFF00, family << 8)});
    }
}

void deny_reaching_other_processes(Rules& rules) {
    // Every process stays in one group, so that one signal ends them all.
    rules.add(refuse, "setsid setpgid inotify_add_watch");
    rules.add(refuse, "sched_setaffinity", {differs(0, 0)});
    rules.add(refuse, "prctl", {equals(0, PR_SET_PDEATHSIG)});
    rules.add(refuse, "prctl", {equals(0, PR_SET_DUMPABLE)});
    for (const unsigned request : {F_SETOWN, F_SETOWN_EX, F_NOTIFY}) {
        rules.add(refuse, "fcntl fcntl64", {equals(1, request)});
    }
    if (landlock_scopes_signals()) return;
    rules.add(refuse, "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo", {differs(0, own_pid)});
    rules.add(as_missing, "pidfd_open pidfd_send_signal");
}

// Its runs have its user, and all that the supervisor's filter leaves them is refused here.
void deny_reaching_fork_server(Rules& rules) {
    rules.add(refuse, "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo sched_setaffinity",
              {equals(0, own_pid)});
    rules.add(refuse, "kill", {equals(0, own_group)});
    rules.add(refuse, "kill", {equals(0, UINT32_MAX)});
    rules.add(refuse, "setpgid", {equals(1, own_pid)});
    rules.add(as_missing, "pidfd_send_signal");
    // A descriptor's owner is sent a signal of the caller's choice.
    for (const unsigned request : {F_SETOWN, F_SETOWN_EX}) {
        rules.add(refuse, "fcntl fcntl64", {equals(1, request)});
    }
    for (const unsigned request : {FIOSETOWN, SIOCSPGRP}) {
        rules.add(refuse, "ioctl", {equals(1, request)});
    }
}

// The kernel refuses these outright, and a program that then crashes has used no memory to show
// why.
void note_impossible_allocations([[maybe_unused]] Rules& rules) {
#ifdef __LP64__
    const scmp_arg_cmp too_large{1, SCMP_CMP_GT, largest_allocation_bytes(), 0};
    rules.add(SCMP_ACT_NOTIFY, "mmap",
              {too_large, masked(2, PROT_WRITE, PROT_WRITE),
               masked(3, MAP_PRIVATE | MAP_NORESERVE, MAP_PRIVATE)});
#endif
}

// Newer kernels keep adding calls that change metadata (fchmodat2, setxattrat, file_setattr). They
// are numbered alike on every architecture, from just after the last one that these lists cover.
std::vector<sock_filter> deny_newer_calls() {
    constexpr std::uint32_t first_newer = SYS_landlock_restrict_self + 1;
    return {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
            BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_newer, 0, 2),
            BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_newer + 500, 1, 0),
            BPF_STMT(BPF_RET | BPF_K, as_missing)};
}

}  // namespace

SyscallFilter SyscallFilter::for_supervisor(unsigned long clone3_password, bool with_listener) {
    Rules rules;
    // The network, and the host's own sockets.
    rules.add(refuse, "socket bind connect");
    rules.add(refuse, "socketpair", {differs(0, AF_UNIX)});
    rules.add(refuse, "socketpair", {masked(1, 0xF, SOCK_DGRAM)});
    rules.add(refuse, "socketpair", {masked(1, 0xF, SOCK_RAW)});
    // Other processes.
    rules.add(refuse,
              "ptrace process_vm_readv process_vm_writev process_madvise pidfd_getfd kcmp "
              "migrate_pages move_pages setpriority ioprio_set sched_setscheduler sched_setparam "
              "sched_setattr");
    rules.add(refuse, "prlimit64", {differs(0, 0)});
    // State and work outside the run, and large parts of the kernel that no solution needs.
    rules.add(refuse,
              "add_key request_key keyctl sync syncfs syslog bpf perf_event_open userfaultfd "
              "fanotify_init open_by_handle_at quotactl");
    // A write hint stays with the file, even on a read-only mount.
    for (const unsigned request : {F_SETLEASE, F_SET_RW_HINT}) {
        rules.add(refuse, "fcntl fcntl64", {equals(1, request)});
    }
    rules.add(as_missing, "io_uring_setup io_setup");
    // A user namespace would give back the capabilities that guard mounts and the rest.
    rules.add(refuse, "unshare", {masked(0, CLONE_NEWUSER, CLONE_NEWUSER)});
    rules.add(refuse, "clone", {masked(clone_flags_argument, CLONE_NEWUSER, CLONE_NEWUSER)});
    rules.add(as_missing, "clone3", {differs(2, clone3_password)});

    if (with_listener) note_impossible_allocations(rules);

    SyscallFilter filter;
    filter.has_listener_ = with_listener;
    filter.program_ = rules.compile();
    return filter;
}

SyscallFilter SyscallFilter::for_program(Extras extras) {
    SyscallFilter filter;
    const bool lacks_something =
        extras.without_namespaces || extras.without_cgroup || extras.without_child_processes;
    if (!lacks_something && !extras.is_fork_server) return filter;
    Rules rules;
    deny_ipc(rules);  // A fork server's runs share one IPC namespace.
    if (extras.is_fork_server) deny_reaching_fork_server(rules);
    if (!lacks_something) {
        filter.append(rules.compile());
        return filter;
    }
    if (extras.without_namespaces) {
        deny_changing_metadata(rules);
        deny_reaching_other_processes(rules);
    }
    if (extras.without_cgroup) {
        rules.add(as_missing, "memfd_create");
        rules.add(refuse, "fcntl fcntl64", {equals(1, F_SETPIPE_SZ)});
        rules.add(refuse, "setsockopt");
    }
    // Room reserved past a file's end escapes both the limit on its size and our measure of it.
    rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate", {differs(1, 0)});
    if (extras.without_child_processes) {
        rules.add(SCMP_ACT_NOTIFY, "fork vfork");
        rules.add(SCMP_ACT_NOTIFY, "clone", {masked(clone_flags_argument, CLONE_THREAD, 0)});
        // Shared memory can be dropped from the page tables, out of sampling's sight, and kept.
        // With no children there is nobody to share it with.
        constexpr unsigned shared_anonymous = MAP_SHARED | MAP_ANONYMOUS;
        rules.add(refuse, "mmap mmap2", {masked(3, shared_anonymous, shared_anonymous)});
    }

    note_impossible_allocations(rules);

    filter.has_listener_ = true;
    filter.program_ = deny_newer_calls();
    filter.append(rules.compile());
    return filter;
}

void SyscallFilter::append(const std::vector<sock_filter>& instructions) {
    for (const sock_filter& instruction : instructions) {
        if (instruction.k == own_pid) own_pid_slots_.emplace_back(program_.size(), 1);
        if (instruction.k == own_group) own_pid_slots_.emplace_back(program_.size(), -1);
        program_.push_back(instruction);
    }
}

bool SyscallFilter::load(Fd& listener) noexcept {
    if (program_.empty()) return true;
    for (const auto& [slot, sign] : own_pid_slots_) {
        program_[slot].k = static_cast<std::uint32_t>(sign * ::getpid());
    }
    const sock_fprog program{static_cast<unsigned short>(program_.size()), program_.data()};
    // Without this flag, kernels before 5.16 slow every filtered program with a mitigation.
    const unsigned long flags = SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    if (has_listener_) {
        listener =
            Fd(static_cast<int>(::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                                          flags | SECCOMP_FILTER_FLAG_NEW_LISTENER, &program)));
    }
    // Some containers hold the one listener already. The noted calls then fail unseen.
    return listener || ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) == 0;
}

NotedCall answer_call(int listener) {
    seccomp_notif call{};
    if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return NotedCall::none;
    const bool allocates = call.data.nr == SCMP_SYS(mmap);
    seccomp_notif_resp answer{.id = call.id, .error = allocates ? -ENOMEM : -EAGAIN};
    ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
    return allocates ? NotedCall::impossible_allocation : NotedCall::child_process;
}

void allow_call(int listener) {
    seccomp_notif call{};
    if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) return;
    seccomp_notif_resp answer{.id = call.id, .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    if (::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer) == 0) return;
    // Before Linux 5.5 it cannot go ahead, and must not be left waiting.
    answer = {.id = call.id, .error = -EAGAIN};
    ::ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer);
}

}  // namespace judge::sandbox
