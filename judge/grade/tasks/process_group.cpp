#include "grade/tasks/process_group.hpp"

#include <algorithm>
#include <utility>

#include "grade/tasks/submission_command.hpp"

namespace judge::grade {
namespace {

// Whichever ran out of time did so after any other had crashed.
int precedence_of(const ProcessGroup::Member& member) {
    if (!member.has_failed()) return member.outcome.stop == exec::Stop::cancelled ? 2 : 3;
    const exec::Stop stop = member.outcome.stop;
    return stop == exec::Stop::cpu_time || stop == exec::Stop::wall_time ? 1 : 0;
}

}  // namespace

ProcessGroup::ProcessGroup(const CommunicationTask& task, const TestJob& job)
    : task_(task), job_(job) {
    for (std::size_t index = 0; index < task.processes; ++index)
        members_.emplace_back(job.context.cache().temp_folder(), task.standard_streams);
}

std::vector<fs::path> ProcessGroup::fifo_paths() {
    std::vector<fs::path> paths;
    for (Member& member : members_) {
        for (const exec::Fifo* fifo : member.fifos.both()) paths.push_back(fifo->path());
    }
    return paths;
}

void ProcessGroup::start(const check::Case& data, Duration wall_limit) {
    for (std::size_t index = 0; index < members_.size(); ++index) {
        FifoPair& fifos = members_[index].fifos;
        exec::Command command = submission_command(job_, data, false);
        command.limits.wall_time = wall_limit;
        command.fifos = {{"from_manager", fifos.to_process().path()},
                         {"to_manager", fifos.to_manager().path()}};
        if (task_.standard_streams) {
            command.input_fifo = "from_manager";
            command.output_fifo = "to_manager";
        } else {
            command.path_arguments = {"from_manager", "to_manager"};
        }
        if (members_.size() > 1 || task_.always_indexed)
            command.arguments.push_back(std::to_string(index));
        members_[index].process = job_.context.runner().start(std::move(command));
    }
}

void ProcessGroup::collect() {
    for (Member& member : members_) {
        if (!member.process || !member.process->ended()) continue;
        member.outcome = std::exchange(member.process, nullptr)->finish();
        member.fifos.note_end_of(FifoPair::Side::process);
        if (member.outcome.succeeded() && !member.fifos.was_never_opened()) member.fifos.release();
    }
}

bool ProcessGroup::any_running() const {
    return std::ranges::any_of(members_, [](const Member& member) { return bool(member.process); });
}

bool ProcessGroup::any_failed() const {
    return std::ranges::any_of(members_, &Member::has_failed);
}

bool ProcessGroup::any_flooded() const {
    return std::ranges::any_of(members_, [this](const Member& member) {
        return member.fifos.excess_bytes() > job_.limits.output_bytes;
    });
}

exec::Activity ProcessGroup::activity() {
    exec::Activity most = exec::Activity::asleep;
    bool is_first = true;
    for (Member& member : members_) {
        if (!member.process) continue;
        const exec::Activity own = member.process->activity();
        most = std::exchange(is_first, false) ? own : std::min(most, own);
        if (most == exec::Activity::runnable) break;
    }
    return most;
}

Execution ProcessGroup::finish() {
    for (Member& member : members_) {
        if (member.process) member.process->cancel();
    }
    exec::RunResult all;
    for (Member& member : members_) {
        if (member.process) member.outcome = std::exchange(member.process, nullptr)->finish();
        if (member.fifos.excess_bytes() > job_.limits.output_bytes)
            member.outcome.stop = exec::Stop::output;
        all.cpu_time += member.outcome.cpu_time;
        all.wall_time = std::max(all.wall_time, member.outcome.wall_time);
        all.memory_bytes = std::max(all.memory_bytes, member.outcome.memory_bytes);
    }
    const auto telling = std::ranges::min_element(members_, {}, precedence_of);
    const bool has_failed = telling->has_failed();
    Execution execution{.outcome = std::move(telling->outcome)};
    exec::Outcome& outcome = execution.outcome;
    if (has_failed) execution.own_cpu_time = outcome.cpu_time;
    outcome.cpu_time = all.cpu_time;
    outcome.wall_time = all.wall_time;
    outcome.memory_bytes = all.memory_bytes;
    if (!has_failed && all.cpu_time > job_.limits.cpu_time) outcome.stop = exec::Stop::cpu_time;
    if (members_.size() == 1) return execution;
    if (outcome.stop == exec::Stop::cpu_time) {
        execution.hint =
            "the times of its " + std::to_string(members_.size()) + " processes are added up";
    } else if (has_failed) {
        execution.hint = "that was its process " + std::to_string(telling - members_.begin());
    }
    return execution;
}

}  // namespace judge::grade
