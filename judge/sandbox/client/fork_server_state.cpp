#include "sandbox/client/fork_server_state.hpp"

namespace judge::sandbox {
namespace {

// So that a service notices an interpreter that was upgraded or mended.
constexpr Duration fork_server_lifetime = std::chrono::minutes(1);

}  // namespace

Command fork_server_command(Command run, std::size_t script_word) {
    run.arguments.resize(script_word);
    run.arguments.emplace_back("-");
    run.limits.cpu_time = run.limits.wall_time = {};
    return {.arguments = run.arguments,
            .environment = run.environment,
            .folder = "/",
            .limits = run.limits};
}

std::string fork_server_script(const Bytes& script) {
    std::string text =
#include "fork_server.py.inc"
        ;
    return text.append(script.view());
}

bool ForkServerState::should_start(const Command& command, const Bytes& script,
                                   Clock::time_point now) const {
    return phase_ == Phase::absent || now - started_ > fork_server_lifetime ||
           command != command_ || script.view() != script_.view();
}

void ForkServerState::note_start(Command command, Bytes script, bool has_started,
                                 Clock::time_point now) {
    phase_ = has_started ? Phase::running : Phase::failed;
    command_ = std::move(command);
    script_ = std::move(script);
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
