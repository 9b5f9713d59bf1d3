// An interpreter that is started once, and of which later runs are forks.
//
// It is confined like any program, but is in no run's cgroup. Its standard input is its script, and
// its standard error is a packet socket to us. sandbox/client/fork_server.py is the other side:
//
//   supervisor                               server
//                                      <-    its pid
//   a new socket, three streams,       ->    forks twice, so that the run is our child
//     and the files to join a cgroup   <-    "forked", on the new socket
//
//   supervisor, on the new socket            run
//   folder, RLIMIT_CPU and arguments   ->
//                                      <-    its pid, once it is in the cgroup
//   closes the socket                  ->    starts
//
// So the server reads nothing of any run, and does not learn how one ended.
#pragma once

#include "sandbox/supervisor/launcher.hpp"

namespace judge::sandbox {

/// Only for a supervisor that is pid 1 of its namespace, and has cgroups.
class ForkServer {
public:
    ForkServer(Launcher& launcher, const Isolation& isolation)
        : launcher_(launcher), isolation_(isolation) {}

    /// Gives the reason if it did not start. No run may be under way.
    std::string start(Command command, int script);
    /// 0 unless it is running.
    pid_t id() const { return id_; }
    /// Nothing if it is not running, or failed and has been stopped.
    std::optional<Process> fork(const Command& command, std::array<int, 3> streams,
                                const RunCgroup& cgroup);
    /// Ends it, and every process that was forked from it.
    void stop();

private:
    Launcher& launcher_;
    const Isolation& isolation_;
    pid_t id_ = 0;
    Fd socket_;
    int listener_ = -1;
    /// How many of a command's first words start the interpreter.
    std::size_t interpreter_words_ = 0;
};

}  // namespace judge::sandbox
