// What the judge and a supervisor say to each other. Each type lists its fields for wire.hpp.
//
//   judge                          supervisor
//   Setup                    ->    Ready
//   Mounts or OwnMounts      ->
//   OpenScratch              ->    Scratch + a descriptor
//   StartForkServer + input  ->    ForkServerReply
//   Command + 3 descriptors  ->    RunResult, and then Prepared
//     Cancel                 ->      (ends the run early)
//     AskActivity            ->      ActivityReply, unless the run has ended
//
// Failure can replace any reply, and is a supervisor's last word.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::sandbox {

/// How a program is kept from the host, strongest first.
enum class Confinement : std::uint8_t { namespaces, landlock, none, last = none };
/// How its time and memory are measured and limited.
enum class Accounting : std::uint8_t { cgroup2, cgroup1, sampled, last = sampled };

/// The names that verdicts use.
inline const char* name_of(Confinement confinement) {
    if (confinement == Confinement::namespaces) return "namespaces";
    return confinement == Confinement::landlock ? "landlock" : "none";
}
inline const char* name_of(Accounting accounting) {
    if (accounting == Accounting::cgroup2) return "cgroup2";
    return accounting == Accounting::cgroup1 ? "cgroup1" : "sampled";
}

struct Setup {
    Confinement strongest = Confinement::namespaces;
    Accounting accounting = Accounting::sampled;
    /// Version 2: one folder. Version 1: the memory, pids and cpuacct folders.
    Strings cgroup_parents;
    /// Starts the name of every cgroup that this supervisor makes.
    std::string cgroup_prefix;
    /// Holds the scratch folder where no tmpfs can be mounted.
    std::string temp_folder;

    void fields(auto& wire) {
        wire(strongest, accounting, cgroup_parents, cgroup_prefix, temp_folder);
    }
};

struct Ready {
    Confinement confinement = Confinement::none;
    Accounting accounting = Accounting::sampled;
    std::string scratch_path;
    /// Why each could not be used; empty if it could, or was not tried.
    std::string namespaces_obstacle;
    std::string landlock_obstacle;
    std::string cgroup_obstacle;

    void fields(auto& wire) {
        wire(confinement, accounting, scratch_path, namespaces_obstacle, landlock_obstacle,
             cgroup_obstacle);
    }
};

/// A file or folder of the host that programs may read and execute.
struct Mount {
    std::string source;
    /// Where it appears. Only namespaces can make this differ from the source.
    std::string target;
    /// If set, a symbolic link is made instead, with `source` as its text.
    bool is_link = false;
    /// A FIFO, which programs may also write to.
    bool is_fifo = false;

    bool operator==(const Mount&) const = default;
    void fields(auto& wire) { wire(source, target, is_link, is_fifo); }
};

/// All that the next programs can see, apart from their scratch folder.
struct Mounts {
    std::vector<Mount> entries;

    bool operator==(const Mounts&) const = default;
    void fields(auto& wire) { wire(entries); }
};

/// A program's folder and the files shared with it, in place of the last OwnMounts. Unlike Mounts,
/// which must have had none of those, it does not end a fork server.
struct OwnMounts {
    Mounts mounts;
    void fields(auto& wire) { wire(mounts); }
};

struct RunLimits {
    Duration cpu_time{};
    Duration wall_time{};
    std::uint64_t memory_bytes = 0;
    /// Standard output and standard error together.
    std::uint64_t output_bytes = 0;
    /// What the scratch folder may grow by.
    std::uint64_t file_bytes = 0;
    /// Processes and threads together.
    std::uint64_t tasks = 0;
    /// If not, starting a process fails. Threads are always allowed.
    bool child_processes = true;
    /// If not, standard error is not counted, and only its start and its end are kept.
    bool errors_are_output = true;
    /// If 0, the stack may fill the memory.
    std::uint64_t stack_bytes = 0;
    /// How often the time limits may start afresh. See NextLap.
    std::uint64_t laps = 1;

    bool operator==(const RunLimits&) const = default;
    std::uint64_t stack_or_memory_bytes() const {
        return stack_bytes != 0 ? stack_bytes : memory_bytes;
    }
    void fields(auto& wire) {
        wire(cpu_time, wall_time, memory_bytes, output_bytes, file_bytes, tasks, child_processes,
             errors_are_output, stack_bytes, laps);
    }
};

/// Comes with standard input, and the files that are to receive standard output and error.
struct Command {
    /// The first is the program's path: there is no shell and no search.
    Strings arguments;
    Strings environment;
    std::string folder;
    RunLimits limits;
    /// Standard output is a pipe to another program: hand it over as it is, uncounted.
    bool direct_output = false;
    /// If set, a file of the mounts that is to be standard input instead.
    std::string input_path;
    /// If set, a FIFO of the mounts that is to be standard output instead, uncounted.
    std::string output_path;
    /// Fork it from the fork server if one is running. Any other command ends that server.
    bool may_fork = false;
    /// Standard error is the same stream as standard output.
    bool errors_to_output = false;

    bool operator==(const Command&) const = default;
    void fields(auto& wire) {
        wire(arguments, environment, folder, limits, direct_output, input_path, output_path,
             may_fork, errors_to_output);
    }
};

/// Comes with standard input. The command's last word names the interpreter's script. Runs keep its
/// environment and its limits, except for those on time. The scratch folder is emptied afterwards.
struct StartForkServer {
    Command command;
    void fields(auto& wire) { wire(command); }
};

struct ForkServerReply {
    /// Why it did not start; empty if it did.
    std::string obstacle;
    void fields(auto& wire) { wire(obstacle); }
};

/// Why a run did not simply end.
enum class Stop : std::uint8_t {
    none,
    cpu_time,
    wall_time,
    memory,
    output,
    files,
    tasks,
    cancelled,
    last = cancelled
};

struct RunResult {
    Stop stop = Stop::none;
    std::int32_t exit_code = 0;
    /// The signal that ended the program, or 0.
    std::int32_t signal = 0;
    Duration cpu_time{};
    Duration wall_time{};
    std::uint64_t memory_bytes = 0;
    std::uint64_t output_bytes = 0;
    std::uint64_t file_bytes = 0;
    /// Below what the run was promised only if the host's hard limit on the stack is.
    std::uint64_t stack_limit_bytes = 0;
    /// The `ulimit` option of another hard limit that is below what the run was promised, if any.
    std::string host_limit;
    /// At the wall limit: how long other work kept it from a core. Negative if the kernel cannot
    /// say, and zero for a program that was asleep.
    Duration held_up{};
    /// A process or thread was refused at the limit on tasks.
    bool tasks_refused = false;
    /// The program tried to start a process where it may not.
    bool child_refused = false;
    /// The program asked for more memory at once than the host has.
    bool allocation_refused = false;
    /// The scratch folder's disk had so little room that the program's writes may have failed.
    bool disk_full = false;
    /// It was forked from the fork server.
    bool warm_start = false;
    /// That server is there for the next run.
    bool fork_server_remains = false;

    /// Whether the wall limit tripped mostly because the host was busy. A program's own threads
    /// cannot bring this about, since half of its wall limit is more than its CPU limit.
    bool starved() const { return stop == Stop::wall_time && held_up > wall_time / 2; }
    bool exited() const { return stop == Stop::none && signal == 0; }
    bool succeeded() const { return exited() && exit_code == 0; }
    void fields(auto& wire) {
        wire(stop, exit_code, signal, cpu_time, wall_time, memory_bytes, output_bytes, file_bytes,
             stack_limit_bytes, host_limit, held_up, tasks_refused, child_refused,
             allocation_refused, disk_full, warm_start, fork_server_remains);
    }
};

/// The supervisor has cleaned up after a run, and can start the next at once.
struct Prepared {};
struct OpenScratch {};
struct Scratch {};
struct Cancel {};
struct AskActivity {};

/// What a program's most active thread is doing, most active first.
enum class Activity : std::uint8_t {
    /// On a core, or waiting for one.
    runnable,
    /// Waiting for a disk, or for the child of a `vfork`.
    uninterruptible,
    asleep,
    /// By a signal or a tracer.
    stopped,
    last = stopped
};

struct ActivityReply {
    Activity activity = Activity::runnable;
    void fields(auto& wire) { wire(activity); }
};

/// Starts a running program's time limits afresh, with this wall limit. The answer is the Lap that
/// ended, or the RunResult if that passed a limit. A RunResult's times are those of the last lap.
struct NextLap {
    Duration wall_time{};
    void fields(auto& wire) { wire(wall_time); }
};

struct Lap {
    Duration cpu_time{};
    Duration wall_time{};
    /// The peak since the program started.
    std::uint64_t memory_bytes = 0;
    bool warm_start = false;
    void fields(auto& wire) { wire(cpu_time, wall_time, memory_bytes, warm_start); }
};

struct Failure {
    std::string reason;
    void fields(auto& wire) { wire(reason); }
};

using WireMessage = std::variant<Setup, Ready, Mounts, OpenScratch, Scratch, Command, RunResult,
                                 Cancel, AskActivity, ActivityReply, Failure, NextLap, Lap,
                                 StartForkServer, ForkServerReply, OwnMounts, Prepared>;

}  // namespace judge::sandbox
