// Chooses the sandbox that can start a program soonest.
//
// Cleaning up after a short run takes as long as the run. So while a core is spare, a worker gets a
// second sandbox, and runs a test in one while the other cleans up.
#pragma once

#include <functional>
#include <optional>
#include <span>

namespace judge::exec {

/// What a sandbox that runs nothing has, compared with what the next program needs.
struct FreeSandbox {
    /// Neither, if it has never been used.
    bool has_role = false;
    bool has_other_role = false;
    bool has_program = false;
    bool has_fork_server = false;
    bool has_wanted_fork_server = false;
    bool is_prepared = false;
};

class SandboxChoice {
public:
    /// With so many fork servers idle, one is replaced rather than another added.
    static constexpr std::size_t most_idle_fork_servers = 8;
    /// Setting up a second sandbox costs about as much as waiting this often.
    static constexpr std::size_t most_waits = 12;

    /// `count_cores` is called once at most, and only if it matters.
    explicit SandboxChoice(std::function<std::size_t()> count_cores)
        : count_cores_(std::move(count_cores)) {}

    /// An index of `free`, which has the longest idle first. Nothing if a new one is better.
    std::optional<std::size_t> choose(std::span<const FreeSandbox> free, bool wants_fork_server,
                                      std::size_t in_use);

private:
    std::function<std::size_t()> count_cores_;
    std::optional<std::size_t> cores_;
    std::size_t waits_ = 0;
};

}  // namespace judge::exec
