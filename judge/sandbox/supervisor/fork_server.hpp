// An interpreter that is started once, and of which later runs are forks.
//
// It is confined like any program, but is in no run's cgroup. Its standard output and error are a
// packet socket to us. sandbox/client/fork_server.py is the other side:
//
//   supervisor                               server
//                                      <-    its pid
//   a new socket, and the files        ->    forks twice, so that the fork is our child
//     to join a cgroup                 <-    "forked", on the new socket
//
//   supervisor, on the new socket            fork
//                                      <-    its pid, once it is in the cgroup
//   three streams                      ->
//   folder, RLIMIT_CPU and arguments   ->
//                                      <-    "started"
//
// So the server reads nothing of any run, and does not learn how one ended. A fork is made only
// between runs, so no run can reach a later one.
#pragma once

#include "sandbox/supervisor/launcher.hpp"

namespace judge::sandbox {

/// Only for a supervisor that is pid 1 of its namespace.
class ForkServer {
public:
    /// `cgroups` is null where resources are sampled.
    ForkServer(Launcher& launcher, const Isolation& isolation, Cgroups* cgroups)
        : launcher_(launcher), isolation_(isolation), cgroups_(cgroups) {}
    ForkServer(const ForkServer&) = delete;
    ForkServer& operator=(const ForkServer&) = delete;
    ~ForkServer();

    /// Gives the reason if it did not start. No run may be under way.
    std::string start(Command command, int input);
    /// 0 unless it is running.
    pid_t id() const { return id_; }
    /// Makes the fork that will be the next run, in the upcoming cgroup. No run may be under way.
    void fork_next_run();
    /// Nothing if it is not running, or failed and has been stopped.
    std::optional<Process> start_run(const Command& command, std::array<int, 3> streams);
    /// Ends it, and every process that was forked from it.
    void stop();

private:
    std::optional<pid_t> await_fork() const;

    Launcher& launcher_;
    const Isolation& isolation_;
    Cgroups* cgroups_;
    pid_t id_ = 0;
    Fd socket_;
    int listener_ = -1;
    RunLimits limits_;
    /// How many of a command's first words start the interpreter.
    std::size_t interpreter_words_ = 0;
    /// The fork that waits to be the next run, if there is one, and our socket to it.
    pid_t next_id_ = 0;
    Fd next_socket_;
};

}  // namespace judge::sandbox
