#include "sandbox/supervisor/server.hpp"

#include <sched.h>

#include "sandbox/supervisor/run.hpp"

namespace judge::sandbox {

Server::Server(Channel& channel, Isolation& isolation, Cgroups* cgroups, Confinement confinement)
    : channel_(channel),
      isolation_(isolation),
      cgroups_(cgroups),
      launcher_(isolation, confinement, cgroups != nullptr) {}

void Server::serve() {
    // A Cancel, AskActivity or NextLap that arrives here crossed with its run's result, and is
    // dropped.
    while (auto delivery = channel_.receive()) {
        if (const auto* mounts = std::get_if<Mounts>(&delivery->message)) {
            fork_server_.stop();
            empty_scratch();
            isolation_.show(*mounts);
        } else if (const auto* own = std::get_if<OwnMounts>(&delivery->message)) {
            empty_scratch();
            isolation_.show_own(own->mounts);
        } else if (std::holds_alternative<OpenScratch>(delivery->message)) {
            empty_scratch();
            scratch_ = ScratchState::staged;
            channel_.send(Scratch{}, {isolation_.scratch()});
        } else if (const auto* start = std::get_if<StartForkServer>(&delivery->message)) {
            channel_.send(ForkServerReply{start_fork_server(start->command, delivery->fds)});
        } else if (const auto* command = std::get_if<Command>(&delivery->message)) {
            run(*command, std::move(delivery->fds));
        }
    }
}

void Server::empty_scratch() {
    if (scratch_ != ScratchState::empty) isolation_.reset();
    scratch_ = ScratchState::empty;
}

bool Server::use_scratch() {
    const bool staged = scratch_ == ScratchState::staged;
    if (staged) {
        isolation_.hand_over_scratch();
    } else {
        empty_scratch();
    }
    scratch_ = ScratchState::used;
    return staged;
}

std::string Server::start_fork_server(const Command& command, const std::vector<Fd>& fds) {
    std::string obstacle = isolation_.obstacle_to_own_mounts();
    use_scratch();
    if (obstacle.empty()) obstacle = fork_server_.start(command, fds.at(0).get());
    empty_scratch();
    return obstacle;
}

void Server::run(const Command& command, std::vector<Fd> streams) {
    const bool staged = use_scratch();
    if (!command.may_fork) fork_server_.stop();
    fork_server_.fork_next_run();

    const RunCgroup* cgroup = cgroups_ != nullptr ? &cgroups_->next(command.limits) : nullptr;
    // A statement of its own, so that our copies of the streams are closed while it runs.
    Run run(command, std::move(streams), launcher_, fork_server_, isolation_, cgroup,
            staged ? isolation_.scratch_bytes(0) : 0);
    const RunResult result = run.finish(channel_);
    channel_.send(result);
    ::sched_yield();  // The kernel tends to wake the judge on our core.

    // The judge may still want to read a folder that it staged.
    if (!staged) empty_scratch();
    isolation_.forget_run(!result.warm_start);
    if (cgroups_ != nullptr) cgroups_->prepare_next(command.limits);
    fork_server_.fork_next_run();
    channel_.send(Prepared{});
}

}  // namespace judge::sandbox
