#include "sandbox/host/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <ctime>
#include <thread>

#include "base/fd.hpp"
#include "base/units.hpp"
#include "sandbox/host/cgroup_home.hpp"

namespace judge::sandbox {
namespace {

std::size_t cores_in_affinity() {
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return std::thread::hardware_concurrency();
    }
    return static_cast<std::size_t>(CPU_COUNT(&allowed));
}

// Both versions give the time allowed in each period, and the period. No limit is "max" or -1.
std::size_t cores_in_quota(const fs::path& cgroup) {
    std::string text;
    for (const char* file : {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
        text += read_or_empty(cgroup / file);
    }
    const Strings words = split_words(text);
    if (words.size() != 2) return SIZE_MAX;
    const auto quota = number_after(words[0], "");
    const std::uint64_t period = number_after(words[1], "").value_or(0);
    return quota && period != 0 ? *quota / period : SIZE_MAX;
}

}  // namespace

std::size_t usable_cores() {
    const CgroupTables tables = CgroupTables::read();
    std::size_t cores = cores_in_affinity();
    auto cgroup = own_cgroup(tables, "cpu");
    if (!cgroup) cgroup = own_cgroup(tables, "");
    // A quota further up binds us too.
    for (; cgroup && fs::exists(*cgroup / "cgroup.procs"); cgroup = cgroup->parent_path()) {
        cores = std::min(cores, cores_in_quota(*cgroup));
    }
    return std::max<std::size_t>(cores, 1);
}

std::string processor_model() {
    const Fd file = try_open_at(AT_FDCWD, "/proc/cpuinfo", O_RDONLY);
    std::string model;
    for (const std::string& line : split(file ? read_all(file.get(), 1024) : "", '\n')) {
        if (line.empty()) break;
        if (line.starts_with("model") || line.starts_with("CPU part")) model += line;
    }
    return model;
}

double measure_core_share() {
    const auto cpu_seconds = [] {
        timespec used{};
        ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
    };
    const Clock::time_point start = Clock::now();
    const double before = cpu_seconds();
    while (since(start) < std::chrono::milliseconds(500)) continue;
    return (cpu_seconds() - before) / to_seconds(since(start));
}

}  // namespace judge::sandbox
