// What the judge knows of a sandbox's fork server, and when to start another.
#pragma once

#include "base/bytes.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

/// The command that starts a fork server for `run`, which has its script's path at `script_word`.
Command fork_server_command(Command run, std::size_t script_word);
/// What that server reads from standard input.
std::string fork_server_script(const Bytes& script);

class ForkServerState {
public:
    bool is_running() const { return phase_ == Phase::running; }
    /// False if such a server is running, or has just failed.
    bool should_start(const Command& command, const Bytes& script, Clock::time_point now) const;

    void note_start(Command command, Bytes script, bool has_started, Clock::time_point now);
    void note_run(const RunResult& result);
    void note_end();

private:
    enum class Phase { absent, running, failed };

    Phase phase_ = Phase::absent;
    Command command_;
    Bytes script_;
    Clock::time_point started_;
};

}  // namespace judge::sandbox
