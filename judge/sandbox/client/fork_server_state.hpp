// What the judge knows of a sandbox's fork server, and when to start another.
#pragma once

#include "sandbox/client/program.hpp"

namespace judge::sandbox {

/// All that a run inherits from a fork server. Runs with equal plans can share one.
struct ForkServerPlan {
    /// `program` must have a `warm_script`.
    ForkServerPlan(const Program& program, RunLimits run_limits);
    bool operator==(const ForkServerPlan& other) const;

    /// The server's own text, before the script's.
    std::string text() const;
    /// If so, that text is to be `site_hook_file` in the scratch folder, and not standard input.
    bool is_site_hook() const { return script.view().empty(); }

    /// Placeholders are not filled in.
    Strings command;
    Strings environment;
    Mounts mounts;
    RunLimits limits;
    Bytes script;
};

constexpr const char* site_hook_file = "sitecustomize.py";

class ForkServerState {
public:
    bool is_running() const { return phase_ == Phase::running; }
    bool is_running(const ForkServerPlan& plan) const { return is_running() && plan_ == plan; }
    /// False if such a server is running, or has just failed.
    bool should_start(const ForkServerPlan& plan, Clock::time_point now) const;
    /// Why a run was not forked from it.
    std::string obstacle() const {
        return obstacle_.empty() ? "the interpreter could not be forked" : obstacle_;
    }

    /// `obstacle` is empty if it has started.
    void note_start(ForkServerPlan plan, std::string obstacle, Clock::time_point now);
    void note_run(const RunResult& result);
    void note_end();

private:
    enum class Phase { absent, running, failed };

    Phase phase_ = Phase::absent;
    std::optional<ForkServerPlan> plan_;
    std::string obstacle_;
    Clock::time_point started_;
};

}  // namespace judge::sandbox
