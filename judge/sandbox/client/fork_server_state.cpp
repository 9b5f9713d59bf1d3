#include "sandbox/client/fork_server_state.hpp"

#include <algorithm>

namespace judge::sandbox {
namespace {

constexpr std::string_view server_text =
#include "fork_server.py.inc"
    ;
constexpr std::string_view site_hook_text =
#include "site_hook.py.inc"
    ;
constexpr std::string_view preloading_text =
#include "preloading.py.inc"
    ;

// So that a service notices an interpreter that was upgraded or mended.
constexpr Duration fork_server_lifetime = std::chrono::minutes(1);

void put_scratch_first_on_path(Strings& environment) {
    const std::string name = "PYTHONPATH=";
    const auto own = std::ranges::find_if(
        environment, [&name](const std::string& setting) { return setting.starts_with(name); });
    if (own == environment.end()) {
        environment.push_back(name + std::string(scratch_placeholder));
    } else {
        own->insert(name.size(), std::string(scratch_placeholder) + ":");
    }
}

}  // namespace

ForkServerPlan::ForkServerPlan(const Program& program, RunLimits run_limits)
    : command(program.command),
      environment(program.environment),
      mounts(program.mounts),
      limits(run_limits),
      script(program.warm_script->text) {
    limits.cpu_time = limits.wall_time = {};
    limits.laps = 1;
    command.resize(program.warm_script->word + 1);
    if (is_site_hook()) {
        put_scratch_first_on_path(environment);
    } else {
        command.back() = "-";
    }
}

bool ForkServerPlan::operator==(const ForkServerPlan& other) const {
    return limits == other.limits && command == other.command && environment == other.environment &&
           mounts == other.mounts && script.view() == other.script.view();
}

std::string ForkServerPlan::text() const {
    return std::string(server_text)
        .append(is_site_hook() ? site_hook_text : preloading_text)
        .append(script.view());
}

bool ForkServerState::should_start(const ForkServerPlan& plan, Clock::time_point now) const {
    return phase_ == Phase::absent || now - started_ > fork_server_lifetime || plan_ != plan;
}

void ForkServerState::note_start(ForkServerPlan plan, std::string obstacle, Clock::time_point now) {
    phase_ = obstacle.empty() ? Phase::running : Phase::failed;
    plan_ = std::move(plan);
    obstacle_ = std::move(obstacle);
    started_ = now;
}

void ForkServerState::note_run(const RunResult& result) {
    if (is_running() && !result.fork_server_remains)
        phase_ = result.warm_start ? Phase::absent : Phase::failed;
}

void ForkServerState::note_end() {
    if (is_running()) phase_ = Phase::absent;
}

}  // namespace judge::sandbox
