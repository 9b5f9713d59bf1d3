#include "exec/describe.hpp"

#include <csignal>
#include <cstring>

namespace judge::exec {
namespace {

std::string describe_signal(int number) {
    const char* name = ::sigabbrev_np(number);
    if (name == nullptr) return "signal " + std::to_string(number);
    return std::string("SIG") + name + " (" + to_lower(::sigdescr_np(number)) + ")";
}

std::string describe_stop(const RunResult& result, const RunLimits& limits) {
    switch (result.stop) {
        case Stop::cpu_time:
            return "passed the CPU time limit of " + seconds_text(limits.cpu_time);
        case Stop::wall_time:
            return "passed the wall time limit of " + seconds_text(limits.wall_time) +
                   " after only " + seconds_text(result.cpu_time) + " of computing";
        case Stop::memory:
            return "passed the memory limit of " + size_text(limits.memory_bytes);
        case Stop::output:
            return "passed the output limit of " + size_text(limits.output_bytes);
        case Stop::files:
            return "passed the limit on files written, of " + size_text(limits.file_bytes) +
                   " in all";
        case Stop::tasks:
            return "passed the limit of " + std::to_string(limits.tasks) + " processes and threads";
        case Stop::cancelled:
            return "was cancelled";
        case Stop::none:
            break;
    }
    if (result.signal != 0) return "was killed by " + describe_signal(result.signal);
    return "ended with exit code " + std::to_string(result.exit_code);
}

}  // namespace

std::string describe(const RunResult& result, const RunLimits& limits) {
    std::string text = describe_stop(result, limits);
    if (result.tasks_refused) {
        text += ", having reached the limit of " + std::to_string(limits.tasks) +
                " processes and threads";
    }
    return text;
}

std::string blame_host(const RunResult& result, const RunLimits& limits) {
    if (result.starved()) return ", as the host is too busy to run it; grade it again later";
    if (result.stop == Stop::none && result.disk_full) return full_disk_phrase;
    if (result.stop != Stop::none && result.stop != Stop::files) return "";
    // The memory figure can fall short of the stack's size by what the kernel has not yet counted.
    const bool filled_capped_stack = result.signal == SIGSEGV &&
                                     result.stack_limit_bytes < limits.stack_or_memory_bytes() &&
                                     result.memory_bytes + mib >= result.stack_limit_bytes;
    const std::string option = filled_capped_stack ? "-s" : result.host_limit;
    if (option.empty()) return "";
    return ", perhaps because of a hard limit of the host; start the judge from a shell where "
           "'ulimit -H" +
           option.substr(1) + "' is unlimited";
}

}  // namespace judge::exec
