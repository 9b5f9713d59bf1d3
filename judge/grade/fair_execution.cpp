#include "grade/fair_execution.hpp"

#include "base/log.hpp"
#include "sandbox/host/cores.hpp"

namespace judge::grade {
namespace {

constexpr int longest_wall_factor = 10;

}  // namespace

bool may_have_been_crowded_out(const sandbox::RunResult& run) {
    return run.stop == sandbox::Stop::wall_time &&
           (run.held_up < Duration{} || run.held_up > run.wall_time / 10);
}

bool host_is_overloaded() {
    return sandbox::measure_core_share() * longest_wall_factor < 1;
}

Execution execute_fairly(TestJob& job, const check::Case& data) {
    {
        const auto pass = job.worker.run_lock().beside_others();
        Execution first = execute(job, data);
        if (!may_have_been_crowded_out(first.outcome)) return first;
    }
    log::debug(job.test.name + ": the wall limit tripped under load; running it again alone");
    const auto pass = job.worker.run_lock().alone();
    Execution alone = execute(job, data);
    if (!alone.outcome.starved()) return alone;

    log::debug(job.test.name + ": other work on the host holds it up; allowing ten times as long");
    const bool was_overloaded = host_is_overloaded();
    job.limits.wall_time *= longest_wall_factor;
    Execution last = execute(job, data);
    // A program that keeps yielding its core waits as long as it likes beside any other work, so
    // only a measurement of our own can blame the host.
    if (last.outcome.starved() && !was_overloaded && !host_is_overloaded()) {
        last.outcome.held_up = {};
    }
    return last;
}

}  // namespace judge::grade
