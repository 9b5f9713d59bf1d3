#include "sandbox/supervisor/namespaces.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "base/error.hpp"
#include "sandbox/paths.hpp"
#include "sandbox/supervisor/procfs.hpp"
#include "sandbox/supervisor/root_builder.hpp"

namespace judge::sandbox {
namespace {

constexpr uid_t nobody = 65534;

void give_to_nobody(int folder) {
    checked(::fchown(folder, nobody, nobody), "hand over a folder");
    for (const std::string& name : list_names(folder)) {
        checked(::fchownat(folder, name.c_str(), nobody, nobody, AT_SYMLINK_NOFOLLOW), "hand over",
                name);
        const Fd child = try_open_at(folder, name, O_DIRECTORY | O_NOFOLLOW);
        if (child) give_to_nobody(child.get());
    }
}

class NamespaceIsolation final : public Isolation {
public:
    explicit NamespaceIsolation(bool as_root)
        : as_root_(as_root),
          last_pid_(try_open_at(AT_FDCWD, "/proc/sys/kernel/ns_last_pid", O_WRONLY)) {
        checked(::sethostname("sandbox", 7), "name the sandbox");
        // The kernel drops signals to pid 1, unless they are blocked: then programs could queue
        // them.
        sigset_t none;
        ::sigemptyset(&none);
        ::sigprocmask(SIG_SETMASK, &none, nullptr);
        // Shows now, while Landlock is still an option, that every step is allowed.
        if (as_root_) checked(::syscall(SYS_setgroups, 0, nullptr), "drop groups");
        show({});
    }

    void show(const Mounts& mounts) override {
        scratch_.close();
        root_.build(mounts);
        mount_scratch();
    }

    std::string obstacle_to_own_mounts() const override { return obstacle_to_moving_mounts(); }
    void show_own(const Mounts& mounts) override { root_.replace_own(mounts); }

    std::string scratch_path() const override { return scratch_mount_point; }
    int scratch() const override { return scratch_.get(); }

    void hand_over_scratch() override {
        if (as_root_) give_to_nobody(scratch());
    }

    std::uint64_t scratch_bytes(pid_t /*program*/) const override {
        struct statfs usage{};
        checked(::fstatfs(scratch(), &usage), "measure the scratch folder");
        if (usage.f_files - usage.f_ffree > most_scratch_entries) return too_many_files;
        return (usage.f_blocks - usage.f_bfree) * static_cast<std::uint64_t>(usage.f_bsize);
    }

    void reset() override {
        scratch_.close();
        checked(::umount2(scratch_mount_point, MNT_DETACH), "unmount the scratch folder");
        mount_scratch();
    }

    const char* confine_child() const noexcept override {
        if (!as_root_) return nullptr;
        // Raw calls: libc's would act on the supervisor, whose memory we still share.
        if (::syscall(SYS_setresgid, nobody, nobody, nobody) != 0) return "change group";
        if (::syscall(SYS_setresuid, nobody, nobody, nobody) != 0) return "change user";
        return nullptr;
    }

    void forget_run(bool could_use_ipc) override {
        if (could_use_ipc) checked(::unshare(CLONE_NEWIPC), "make an IPC namespace");
        // Otherwise a program's pid would tell it what earlier programs did.
        if (last_pid_ && ::pwrite(last_pid_.get(), "1", 1, 0) < 0) last_pid_.close();
    }

    std::vector<pid_t> processes(pid_t /*program*/) const override {
        std::vector<pid_t> found = all_processes();
        std::erase(found, 1);
        return found;
    }

    void kill_all(pid_t /*program*/) const override {
        if (::getpid() != 1) throw JudgeError("the supervisor is not pid 1 of its namespace");
        ::kill(-1, SIGKILL);
    }

private:
    void mount_scratch() {
        // Runs are stopped far below these sizes, which only bound the overshoot.
        constexpr const char* options = "mode=755,uid=65534,gid=65534,size=25%,nr_inodes=65536";
        checked(::mount("scratch", scratch_mount_point, "tmpfs", MS_NOSUID | MS_NODEV, options),
                "mount the scratch folder");
        scratch_ = open_path(scratch_mount_point, O_DIRECTORY);
    }

    bool as_root_;
    Fd last_pid_;
    RootBuilder root_;
    Fd scratch_;
};

void become_nobody_inside(uid_t user, gid_t group) {
    const auto write = [](const std::string& file, const std::string& text) {
        if (!try_write_at(AT_FDCWD, "/proc/self/" + file, text)) throw_errno("write", file);
    };
    write("setgroups", "deny");
    write("uid_map", std::to_string(nobody) + " " + std::to_string(user) + " 1");
    write("gid_map", std::to_string(nobody) + " " + std::to_string(group) + " 1");
}

// Like fork, which cannot make namespaces. The first two arguments are swapped on s390.
pid_t fork_into(unsigned long namespaces) {
    const unsigned long flags = namespaces | SIGCHLD;
#ifdef __s390__
    return static_cast<pid_t>(::syscall(SYS_clone, 0UL, flags, 0UL, 0UL, 0UL));
#else
    return static_cast<pid_t>(::syscall(SYS_clone, flags, 0UL, 0UL, 0UL, 0UL));
#endif
}

std::unique_ptr<Isolation> enter(bool as_root) {
    const uid_t user = ::geteuid();
    const gid_t group = ::getegid();
    Pipe complaint = make_pipe();
    const unsigned long namespaces = CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | CLONE_NEWIPC |
                                     CLONE_NEWUTS | (as_root ? 0 : CLONE_NEWUSER);
    const pid_t inner = checked(fork_into(namespaces), "make namespaces");
    if (inner == 0) {
        try {
            if (!as_root) become_nobody_inside(user, group);
            return std::make_unique<NamespaceIsolation>(as_root);
        } catch (const std::exception& error) {
            write_all(complaint.write_end.get(), error.what());
            std::_Exit(EXIT_FAILURE);
        }
    }
    complaint.write_end.close();
    const std::string reason = read_all(complaint.read_end.get());
    TEMP_FAILURE_RETRY(::waitpid(inner, nullptr, 0));
    if (reason.empty()) std::_Exit(EXIT_SUCCESS);
    throw JudgeError(reason);
}

}  // namespace

std::unique_ptr<Isolation> enter_namespaces() {
    if (::geteuid() != 0) return enter(false);
    try {
        return enter(true);
    } catch (const JudgeError&) {
        return enter(false);  // Root in a container may still be allowed user namespaces.
    }
}

}  // namespace judge::sandbox
