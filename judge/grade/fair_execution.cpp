#include "grade/fair_execution.hpp"

#include "base/log.hpp"
#include "sandbox/host/cores.hpp"

namespace judge::grade {
namespace {

constexpr int longest_wall_factor = 10;

}  // namespace

bool may_have_been_crowded_out(const exec::RunResult& run) {
    return run.stop == exec::Stop::wall_time &&
           (run.held_up < Duration{} || run.held_up > run.wall_time / 10);
}

bool host_is_overloaded() {
    return sandbox::measure_core_share() * longest_wall_factor < 1;
}

bool used_up_its_time(const exec::RunResult& run, Duration cpu_limit) {
    if (run.stop != exec::Stop::cpu_time && run.stop != exec::Stop::wall_time) return false;
    return run.cpu_time > cpu_limit || (!may_have_been_crowded_out(run) && !host_is_overloaded());
}

Execution execute_fairly(TestJob& job, const check::Case& data) {
    exec::RunLock& run_lock = job.context.pool().run_lock();
    {
        const auto turn = run_lock.beside_others();
        Execution first = execute(job, data);
        if (!may_have_been_crowded_out(first.outcome)) return first;
    }
    {
        log::debug(job.test.name + ": the wall limit tripped under load; running it again alone");
        const auto turn = run_lock.alone();
        Execution second = execute(job, data);
        // The wait for quiet is short, so our own runs may have been in its way again.
        const bool is_in_doubt = may_have_been_crowded_out(second.outcome) && !turn.was_alone();
        if (!second.outcome.starved() && !is_in_doubt) return second;
    }
    log::debug(job.test.name + ": other work on the host holds it up; allowing ten times as long");
    const bool was_overloaded = host_is_overloaded();
    job.limits.wall_time *= longest_wall_factor;
    const auto turn = run_lock.beside_others();
    Execution last = execute(job, data);
    // A program that keeps yielding its core waits as long as it likes beside any other work, so
    // only a measurement of our own can blame the host.
    if (last.outcome.starved() && !was_overloaded && !host_is_overloaded()) {
        last.outcome.held_up = {};
    }
    return last;
}

}  // namespace judge::grade
