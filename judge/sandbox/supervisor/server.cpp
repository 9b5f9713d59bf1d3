#include "sandbox/supervisor/server.hpp"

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
            empty_scratch();
            isolation_.show(*mounts);
        } else if (std::holds_alternative<OpenScratch>(delivery->message)) {
            empty_scratch();
            scratch_ = ScratchState::staged;
            channel_.send(Scratch{}, {isolation_.scratch()});
        } else if (const auto* command = std::get_if<Command>(&delivery->message)) {
            run(*command, std::move(delivery->fds));
        }
    }
}

void Server::empty_scratch() {
    if (scratch_ != ScratchState::empty) isolation_.reset();
    scratch_ = ScratchState::empty;
}

void Server::run(const Command& command, std::vector<Fd> streams) {
    const bool staged = scratch_ == ScratchState::staged;
    if (staged) {
        isolation_.hand_over_scratch();
    } else {
        empty_scratch();
    }
    scratch_ = ScratchState::used;

    const RunCgroup* cgroup = cgroups_ != nullptr ? &cgroups_->next(command.limits) : nullptr;
    Run run(command, std::move(streams), launcher_, isolation_, cgroup,
            staged ? isolation_.scratch_bytes(0) : 0);
    isolation_.prepare_next();
    if (cgroups_ != nullptr) cgroups_->prepare_next(command.limits);
    channel_.send(run.finish(channel_));

    // The judge may still want to read a folder that it staged.
    if (!staged) empty_scratch();
}

}  // namespace judge::sandbox
