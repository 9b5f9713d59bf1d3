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

void run_fairly(const std::string& name, exec::RunLimits& limits, exec::RunLock& run_lock,
                const std::function<exec::RunResult&()>& run, Company company) {
    {
        const auto turn = company == Company::any ? run_lock.beside_others() : run_lock.alone();
        if (!may_have_been_crowded_out(run())) return;
    }
    {
        log::debug(name + ": the wall limit tripped under load; running it again alone");
        const auto turn = run_lock.alone();
        const exec::RunResult& second = run();
        // The wait for quiet is short, so our own runs may have been in its way again.
        const bool is_in_doubt = may_have_been_crowded_out(second) && !turn.was_alone();
        if (!second.starved() && !is_in_doubt) return;
    }
    log::debug(name + ": other work on the host holds it up; allowing ten times as long");
    const bool was_overloaded = host_is_overloaded();
    limits.wall_time *= longest_wall_factor;
    const auto turn = run_lock.beside_others();
    exec::RunResult& last = run();
    // A program that keeps yielding its core waits as long as it likes beside any other work, so
    // only a measurement of our own can blame the host.
    if (last.starved() && !was_overloaded && !host_is_overloaded()) last.held_up = {};
}

Execution execute_fairly(TestJob& job, const check::Case& data, Company company) {
    std::optional<Execution> execution;
    const auto run = [&]() -> exec::RunResult& {
        execution.reset();  // It may hold a sandbox.
        return execution.emplace(execute(job, data)).outcome;
    };
    run_fairly(job.test.name, job.limits, job.context.pool().run_lock(), run, company);
    return std::move(*execution);
}

}  // namespace judge::grade
