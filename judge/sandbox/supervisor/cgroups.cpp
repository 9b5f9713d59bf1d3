#include "sandbox/supervisor/cgroups.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/error.hpp"

namespace judge::sandbox {
namespace {

std::uint64_t read_counter(const Fd& file, std::string_view key = "") {
    std::array<char, 512> text;
    const ssize_t length =
        checked(::pread(file.get(), text.data(), text.size(), 0), "read a cgroup");
    const auto value = number_after({text.data(), static_cast<std::size_t>(length)}, key);
    if (!value) throw JudgeError("a cgroup has no counter '" + std::string(key) + "'");
    return *value;
}

}  // namespace

CgroupFolder::CgroupFolder(int parent, std::string name) : parent_(parent), name_(std::move(name)) {
    // It exists already where two controllers share a hierarchy.
    if (::mkdirat(parent_, name_.c_str(), 0755) != 0 && errno != EEXIST) {
        throw_errno("make a cgroup");
    }
    folder_ = open_at(parent_, name_, O_DIRECTORY);
}

CgroupFolder::~CgroupFolder() {
    // The kernel can take a moment to notice that a reaped process has left.
    for (int attempt = 0; attempt < 200; ++attempt) {
        if (::unlinkat(parent_, name_.c_str(), AT_REMOVEDIR) == 0 || errno != EBUSY) return;
        ::usleep(1000);
    }
}

Fd CgroupFolder::open(const std::string& file, int flags) const {
    return open_at(fd(), file, flags);
}

void CgroupFolder::write(const std::string& file, const std::string& value) const {
    if (!try_write_at(fd(), file, value)) throw_errno("set", file);
}

RunCgroup::RunCgroup(const std::vector<Fd>& parents, const std::string& name)
    : version_2_(parents.size() == 1) {
    for (const Fd& parent : parents) {
        folders_.push_back(std::make_unique<CgroupFolder>(parent.get(), name));
        // On version 1, `tasks` avoids a lock that makes `cgroup.procs` several times slower.
        entrances_.push_back(
            folders_.back()->open(version_2_ ? "cgroup.procs" : "tasks", O_WRONLY));
    }
    if (version_2_) {
        cpu_usage_ = memory().open("cpu.stat");
        memory_peak_ = try_open_at(memory().fd(), "memory.peak", O_RDONLY);
        memory_events_ = memory().open("memory.events");
    } else {
        cpu_usage_ = folders_.back()->open("cpuacct.usage");
        memory_peak_ = memory().open("memory.max_usage_in_bytes");
        memory_events_ = memory().open("memory.oom_control");
        // Inherited from the parent, this would freeze a program at its limit.
        if (read_counter(memory_events_, "oom_kill_disable ") != 0) {
            memory().write("memory.oom_control", "0");
        }
    }
}

void RunCgroup::limit_memory(const std::string& bytes) const {
    // The files for swap are absent where the kernel does not account for it.
    if (version_2_) {
        memory().write("memory.max", bytes);
        try_write_at(memory().fd(), "memory.swap.max", "0");
        return;
    }
    memory().write("memory.limit_in_bytes", bytes);
    if (!try_write_at(memory().fd(), "memory.memsw.limit_in_bytes", bytes)) {
        memory().write("memory.swappiness", "0");
    }
}

bool RunCgroup::try_limit(std::uint64_t memory_bytes, std::uint64_t tasks) {
    if (memory_bytes_ != 0) return memory_bytes_ == memory_bytes && tasks_ == tasks;
    limit_memory(std::to_string(memory_bytes));
    pids().write("pids.max", std::to_string(tasks));
    memory_bytes_ = memory_bytes;
    tasks_ = tasks;
    return true;
}

bool RunCgroup::join() const noexcept {
    return std::all_of(entrances_.begin(), entrances_.end(),
                       [](const Fd& entrance) { return ::write(entrance.get(), "0", 1) == 1; });
}

bool RunCgroup::is_empty() const {
    return read_counter(pids().open("pids.current")) == 0;
}

Duration RunCgroup::cpu_time() const {
    return Duration(version_2_ ? read_counter(cpu_usage_, "usage_usec ")
                               : read_counter(cpu_usage_) / 1000);
}

std::optional<std::uint64_t> RunCgroup::peak_memory_bytes() const {
    if (!memory_peak_) return std::nullopt;
    return read_counter(memory_peak_);
}

bool RunCgroup::ran_out_of_memory() const {
    if (read_counter(memory_events_, "oom_kill ") == 0) return false;
    // Version 1 has no count of its own shortages. The kernel kills only for small allocations.
    const bool at_own_limit = version_2_ ? read_counter(memory_events_, "oom ") != 0
                                         : read_counter(memory_peak_) + mib >= memory_bytes_;
    if (at_own_limit) return true;
    throw JudgeError(
        "the host ran out of memory before the program reached its limit; use a lower -j, or give "
        "the judge more memory");
}

bool RunCgroup::refused_a_task() const {
    return read_counter(pids().open("pids.events"), "max ") != 0;
}

Cgroups::Cgroups(const Setup& setup) : prefix_(setup.cgroup_prefix) {
    for (const std::string& parent : setup.cgroup_parents) {
        parents_.push_back(open_path(parent, O_PATH | O_DIRECTORY));
    }
}

void Cgroups::prove_usable() {
    spare_ = make();
}

RunCgroup& Cgroups::upcoming(const RunLimits& limits) {
    while (!spare_ || !spare_->try_limit(limits.memory_bytes, limits.tasks)) spare_ = make();
    return *spare_;
}

RunCgroup& Cgroups::next(const RunLimits& limits) {
    upcoming(limits);
    current_ = std::move(spare_);
    return *current_;
}

void Cgroups::prepare_next(const RunLimits& limits) {
    upcoming(limits);
    current_.reset();
}

std::unique_ptr<RunCgroup> Cgroups::make() {
    return std::make_unique<RunCgroup>(parents_, prefix_ + std::to_string(made_++));
}

}  // namespace judge::sandbox
