#include "grade/run_outcome.hpp"

#include <algorithm>
#include <csignal>

#include "exec/describe.hpp"
#include "sandbox/host_memory.hpp"
#include "toolchain/compile/static_memory.hpp"
#include "toolchain/crash_report.hpp"

namespace judge::grade {
namespace {

using exec::Stop;

Status status_of(Stop stop) {
    switch (stop) {
        case Stop::cpu_time:
        case Stop::wall_time:
            return Status::tle;
        case Stop::memory:
            return Status::mle;
        case Stop::output:
        case Stop::files:
            return Status::ole;
        case Stop::cancelled:
            return Status::skip;
        case Stop::tasks:
        case Stop::none:
            break;
    }
    return Status::rte;
}

// A request that is refused outright uses no memory, so it shows only in these other ways.
bool was_refused_memory(const EndedRun& run) {
    if (run.outcome.allocation_refused) return true;
    if (run.outcome.signal == SIGSEGV && toolchain::static_memory_bytes(run.submission.program) >
                                             sandbox::largest_allocation_bytes()) {
        return true;
    }
    const Bytes errors = run.outcome.read_errors();
    std::string_view last_words = errors.view();
    last_words.remove_prefix(last_words.size() - std::min<std::size_t>(last_words.size(), mib));
    const Strings& signs = run.submission.language->out_of_memory;
    return std::any_of(signs.begin(), signs.end(), [last_words](const std::string& sign) {
        return last_words.find(sign) != std::string_view::npos;
    });
}

void look_for_refused_memory(const EndedRun& run, TestResult& result) {
    if (!was_refused_memory(run)) return;
    const bool host_too_small = run.limits.memory_bytes > sandbox::largest_allocation_bytes();
    result.status = host_too_small ? Status::je : Status::mle;
    result.our_fault = host_too_small;
    result.message = for_anyone(std::string("the program asked for more than ") +
                                (host_too_small ? "this host has, which is less than " : "") +
                                "the memory limit of " + size_text(run.limits.memory_bytes));
}

void locate_crash(const EndedRun& run, TestResult& result) {
    result.crash = crash_of(run.outcome, run.submission);
}

void note_refused_child(const EndedRun& run, TestResult& result) {
    if (!run.outcome.child_refused) return;
    if (result.status != Status::ac && result.status != Status::skip &&
        run.submission.language->needs_child_processes) {
        static_cast<CheckResult&>(result) = {
            Status::je, for_anyone(run.submission.language->name +
                                   " needs child processes, which fail on a host without a cgroup. "
                                   "'judge doctor' says how to get one")};
        result.our_fault = true;
        return;
    }
    result.message = joined(
        result.message, "; ",
        for_anyone("the program tried to start a child process, which fails on a host without "
                   "a cgroup"));
}

}  // namespace

std::optional<Crash> crash_of(const exec::Outcome& outcome, const toolchain::Build& program) {
    const auto exit_code = outcome.signal == 0 ? std::optional(outcome.exit_code) : std::nullopt;
    return toolchain::find_crash(program.language->traces, exit_code, outcome.read_errors().view(),
                                 outcome.names);
}

exec::RunLimits submission_limits(const Limits& limits) {
    return {.cpu_time = limits.time,
            .wall_time = wall_time_for(limits.time),
            .memory_bytes = limits.memory_bytes,
            .output_bytes = limits.output_bytes,
            .file_bytes = limits.output_bytes,
            .tasks = most_tasks,
            .errors_are_output = limits.errors_are_output,
            .stack_bytes = limits.stack_bytes};
}

TestResult interpret_run(const EndedRun& run) {
    const exec::Outcome& outcome = run.outcome;
    TestResult result;
    result.time = outcome.cpu_time;
    result.wall_time = outcome.wall_time;
    result.memory_bytes = outcome.memory_bytes;
    result.warm_start = outcome.warm_start;
    if (outcome.signal != 0 && outcome.stop != Stop::cancelled) result.signal = outcome.signal;
    if (outcome.signal == 0) result.exit_code = outcome.exit_code;

    exec::RunResult end = outcome;
    if (end.stop == Stop::none && end.output_bytes + end.file_bytes > run.limits.output_bytes) {
        end.stop = Stop::output;
    }
    result.status = end.succeeded() ? Status::ac : status_of(end.stop);
    if (end.succeeded()) return result;

    const std::string hosts_fault = exec::blame_host(end, run.limits);
    result.message = for_anyone("the program " + exec::describe(end, run.limits) + hosts_fault);
    if (!hosts_fault.empty()) {
        result.status = Status::je;
        result.our_fault = true;
    } else if (end.stop == Stop::none) {
        look_for_refused_memory(run, result);
        if (result.status == Status::rte) locate_crash(run, result);
        // A program can choose the line that it crashes on by what it has read.
        if (result.crash)
            result.message = result.message + about_test(" at " + result.crash->place());
    }
    note_refused_child(run, result);
    return result;
}

void apply_check(const CheckResult& check, const EndedRun& run, TestResult& result) {
    static_cast<CheckResult&>(result) = check;
    if (result.status == Status::wa && run.outcome.disk_full) {
        static_cast<CheckResult&>(result) = {
            Status::je,
            for_anyone(std::string("the output was rejected") + exec::full_disk_phrase)};
        result.our_fault = true;
    }
    // In Python and Java, a thread can die while the program exits with 0.
    if (result.status == Status::wa && run.outcome.succeeded()) {
        look_for_refused_memory(run, result);
        if (result.status == Status::wa) locate_crash(run, result);
    }
    note_refused_child(run, result);
}

}  // namespace judge::grade
