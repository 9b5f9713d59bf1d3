#include "sandbox/supervisor/server.hpp"

#include "sandbox/supervisor/run.hpp"

namespace judge::sandbox {

Server::Server(Channel& channel, Isolation& isolation, Cgroups* cgroups, Confinement confinement)
    : channel_(channel),
      isolation_(isolation),
      cgroups_(cgroups),
      confinement_(confinement),
      launcher_(isolation, confinement, cgroups != nullptr) {}

void Server::serve() {
    // A Cancel, AskActivity or NextLap that arrives here crossed with its run's result, and is
    // dropped.
    while (auto delivery = channel_.receive()) {
        if (const auto* mounts = std::get_if<Mounts>(&delivery->message)) {
            fork_server_.stop();
            empty_scratch();
            isolation_.show(*mounts);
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

std::string Server::start_fork_server(const Command& command, const std::vector<Fd>& fds) {
    // Elsewhere each run needs a filter or a Landlock domain of its own.
    if (confinement_ != Confinement::namespaces || cgroups_ == nullptr)
        return "it needs namespaces and a cgroup";
    empty_scratch();
    return fork_server_.start(command, fds.at(0).get());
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
    Run run(command, std::move(streams), launcher_, fork_server_, isolation_, cgroup,
            staged ? isolation_.scratch_bytes(0) : 0);
    if (fork_server_.id() == 0) isolation_.prepare_next();
    if (cgroups_ != nullptr) cgroups_->prepare_next(command.limits);
    channel_.send(run.finish(channel_));

    // The judge may still want to read a folder that it staged.
    if (!staged) empty_scratch();
}

}  // namespace judge::sandbox
