// Stands between a Runner and its callers, to change their commands, see the outcomes or end them
// all at a deadline.
#pragma once

#include <functional>

#include "exec/runner.hpp"

namespace judge::exec {

/// The deadline has passed. Like Interrupted it is no std::exception, so it never becomes a
/// verdict.
class OutOfTime {};

/// Safe across threads if its hooks are.
class RunnerProxy final : public Runner {
public:
    struct Hooks {
        std::function<void(Command&)> on_start;
        std::function<void(const Program&, const Outcome&)> on_end;
        /// From then on, starting a program or waiting for one throws OutOfTime.
        std::optional<Clock::time_point> deadline;
    };

    RunnerProxy(Runner& runner, Hooks hooks) : runner_(runner), hooks_(std::move(hooks)) {}

    const sandbox::Ready& isolation() override { return runner_.isolation(); }
    std::unique_ptr<Process> start(Command command) override;

private:
    Runner& runner_;
    Hooks hooks_;
};

}  // namespace judge::exec
