// Runs any number of programs under limits, and gives back how they ended and what they wrote. It
// knows no problem, verdict or compiler. Tests of the layers above put a fake in its place.
#pragma once

#include "exec/command.hpp"

namespace judge::exec {

/// A program that has been started. Dropping it before `finish` kills it. For one thread.
class Process {
public:
    virtual ~Process() = default;

    /// Readable once `finish` will not wait.
    virtual int fd() const = 0;
    /// What it is doing now. One that has ended counts as asleep.
    virtual Activity activity() = 0;
    /// Starts its time limits afresh, with this wall limit, and gives what it used since they last
    /// started. Nothing if it has ended, or has passed a limit.
    virtual std::optional<Lap> next_lap(Duration wall_time) = 0;
    /// Whether it has ended, waiting no longer than `patience`.
    virtual bool ended_within(Duration patience) = 0;
    virtual void cancel() = 0;
    /// If it has a `warm_script` and was not forked, this is why.
    virtual std::string obstacle_to_warm_start() const { return {}; }
    /// Waits for its end, and cancels it if `cancel_fd` becomes readable. Only once.
    virtual Outcome finish_unless(int cancel_fd) = 0;

    bool ended() { return ended_within({}); }
    Outcome finish() { return finish_unless(-1); }
    /// Whether it is waiting for something other than a core or a disk, or has ended.
    bool asleep_or_ended() { return activity() >= Activity::asleep; }
};

/// Safe across threads. Each program that runs at one time has a sandbox to itself.
class Runner {
public:
    virtual ~Runner() = default;

    /// How programs are confined and measured, even if that is not at all.
    virtual const sandbox::Ready& isolation() = 0;
    /// Throws a JudgeError if it cannot be started, and an InputError if it cannot be confined.
    virtual std::unique_ptr<Process> start(Command command) = 0;

    Outcome run(Command command, int cancel_fd = -1) {
        return start(std::move(command))->finish_unless(cancel_fd);
    }
};

}  // namespace judge::exec
