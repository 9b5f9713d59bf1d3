// Answers the judge's messages, and keeps each run's leavings from the next.
#pragma once

#include "sandbox/channel.hpp"
#include "sandbox/supervisor/fork_server.hpp"

namespace judge::sandbox {

class Server {
public:
    /// `cgroups` is null where resources are sampled.
    Server(Channel& channel, Isolation& isolation, Cgroups* cgroups, Confinement confinement);

    /// Returns when the judge has gone.
    void serve();

private:
    enum class ScratchState { empty, staged, used };

    void empty_scratch();
    /// For a program that is about to start. Gives whether the judge has put files there.
    bool use_scratch();
    std::string start_fork_server(const Command& command, const std::vector<Fd>& fds);
    void run(const Command& command, std::vector<Fd> streams);

    Channel& channel_;
    Isolation& isolation_;
    Cgroups* cgroups_;
    Launcher launcher_;
    ForkServer fork_server_{launcher_, isolation_, cgroups_};
    ScratchState scratch_ = ScratchState::empty;
};

}  // namespace judge::sandbox
