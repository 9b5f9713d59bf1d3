// A fresh cgroup for each run, of version 1 or 2, beneath the folders that the judge named.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/fd.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

/// One folder of one hierarchy, removed with its owner.
class CgroupFolder {
public:
    CgroupFolder(int parent, std::string name);
    CgroupFolder(const CgroupFolder&) = delete;
    CgroupFolder& operator=(const CgroupFolder&) = delete;
    ~CgroupFolder();

    int fd() const { return folder_.get(); }
    Fd open(const std::string& file, int flags = O_RDONLY) const;
    void write(const std::string& file, const std::string& value) const;

private:
    int parent_;
    std::string name_;
    Fd folder_;
};

class RunCgroup {
public:
    RunCgroup(const std::vector<Fd>& parents, const std::string& name);

    /// False if it already has other limits.
    bool try_limit(std::uint64_t memory_bytes, std::uint64_t tasks);

    /// The folder to give `clone3`; negative on version 1.
    int clone_target() const { return version_2_ ? memory().fd() : -1; }
    /// Moves the calling process in. Does not allocate.
    bool join() const noexcept;
    /// A process can also move itself in by writing `0` to each of these.
    const std::vector<Fd>& entrances() const { return entrances_; }
    /// Whether no process is left, not even one that waits to be reaped.
    bool is_empty() const;

    Duration cpu_time() const;
    /// Nothing on version 2 before Linux 5.19.
    std::optional<std::uint64_t> peak_memory_bytes() const;
    /// Throws if the kernel killed a process for want of memory outside this cgroup's limit.
    bool ran_out_of_memory() const;
    bool refused_a_task() const;

private:
    const CgroupFolder& memory() const { return *folders_.front(); }
    const CgroupFolder& pids() const { return *folders_[version_2_ ? 0 : 1]; }
    void limit_memory(const std::string& bytes) const;

    bool version_2_;
    std::vector<std::unique_ptr<CgroupFolder>> folders_;
    std::vector<Fd> entrances_;
    Fd cpu_usage_;
    Fd memory_peak_;
    Fd memory_events_;
    std::uint64_t memory_bytes_ = 0;
    std::uint64_t tasks_ = 0;
};

class Cgroups {
public:
    explicit Cgroups(const Setup& setup);

    /// Throws unless a cgroup can be made.
    void prove_usable();
    /// An unused cgroup with these limits. It stays valid until `prepare_next`.
    RunCgroup& next(const RunLimits& limits);
    /// The one that `next` will give for these limits.
    RunCgroup& upcoming(const RunLimits& limits);
    void discard_upcoming() { spare_.reset(); }
    /// Removes the cgroup of the run that has ended, and makes the next one's.
    void prepare_next(const RunLimits& limits);

private:
    std::unique_ptr<RunCgroup> make();

    std::vector<Fd> parents_;
    std::string prefix_;
    std::uint64_t made_ = 0;
    std::unique_ptr<RunCgroup> current_;
    std::unique_ptr<RunCgroup> spare_;
};

}  // namespace judge::sandbox
