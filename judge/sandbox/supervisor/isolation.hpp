// What keeps a program away from the host: namespaces, Landlock or, on request, nothing.
#pragma once

#include <sys/types.h>

#include <memory>

#include "base/error.hpp"
#include "base/temp_folder.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

/// More files than this in a scratch folder count as passing the limit on files.
constexpr std::uint64_t most_scratch_entries = 20000;
constexpr std::uint64_t too_many_files = UINT64_MAX / 2;

class Isolation {
public:
    Isolation() = default;
    Isolation(const Isolation&) = delete;
    Isolation& operator=(const Isolation&) = delete;
    virtual ~Isolation() = default;

    /// May empty the scratch folder.
    virtual void show(const Mounts& mounts) = 0;
    /// Why `show_own` cannot be used, if it cannot.
    virtual std::string obstacle_to_own_mounts() const { return "the sandbox has no namespaces"; }
    /// See OwnMounts.
    virtual void show_own(const Mounts& /*mounts*/) { throw JudgeError(obstacle_to_own_mounts()); }

    /// The scratch folder, by the name that programs use, and as a descriptor.
    virtual std::string scratch_path() const = 0;
    virtual int scratch() const = 0;
    /// Called once the judge has put files there, to make them the program's own.
    virtual void hand_over_scratch() {}
    /// The bytes in use, or `too_many_files`. `program` is 0 when none is running.
    virtual std::uint64_t scratch_bytes(pid_t program) const = 0;
    /// Empties the scratch folder.
    virtual void reset() = 0;

    /// Runs between clone and exec, so it must not allocate. Gives the step that failed, or null.
    virtual const char* confine_child() const noexcept = 0;
    /// Forgets what the last program left outside the scratch folder. A forked one can use no IPC.
    virtual void forget_run(bool /*could_use_ipc*/) {}

    /// The processes of the run whose first process is `program`.
    virtual std::vector<pid_t> processes(pid_t program) const = 0;
    /// Sends SIGKILL to all of them. `program` must not have been reaped.
    virtual void kill_all(pid_t program) const = 0;
};

/// No confinement: a scratch folder on the host and a process group. Landlock builds on it.
class HostFolderIsolation : public Isolation {
public:
    explicit HostFolderIsolation(const fs::path& temp_folder);

    void show(const Mounts& /*mounts*/) override {}
    std::string scratch_path() const override { return scratch_path_; }
    int scratch() const override { return scratch_.get(); }
    std::uint64_t scratch_bytes(pid_t program) const override;
    void reset() final;
    const char* confine_child() const noexcept override { return nullptr; }
    std::vector<pid_t> processes(pid_t program) const override;
    void kill_all(pid_t program) const override;

private:
    TempFolder parent_;
    std::string scratch_path_;
    Fd scratch_;
};

}  // namespace judge::sandbox
