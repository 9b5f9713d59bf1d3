#include "check/manager.hpp"

namespace judge::check {

std::unique_ptr<exec::Process> start_manager(const Checker& manager, const CommunicationTask& task,
                                             const Case& test, const std::vector<fs::path>& fifos,
                                             exec::Runner& runner) {
    exec::Command command{.program = manager.program,
                          .limits = manager.limits,
                          .input = test.input,
                          .work_dir = {{manager.companions}}};
    command.work_dir->files["input.txt"] = test.input;
    for (const fs::path& fifo : fifos) {
        const std::string name = "fifo" + std::to_string(command.fifos.size());
        command.fifos[name] = fifo;
        command.path_arguments.push_back(name);
    }
    if (task.has_log) command.path_arguments.emplace_back("manager.log");
    return runner.start(std::move(command));
}

Judgement read_manager(const Checker& manager, const CommunicationTask& task,
                       const exec::Outcome& outcome) {
    if (task.output_is_checked && outcome.succeeded())
        return {.result = {.status = Status::ac}, .record = outcome.read_output()};
    return {.result = read_answer(Protocol::cms, {outcome, manager.limits, -1, "the manager",
                                                  manager.crash_signs, manager.gives_measures}),
            .record = outcome.read_output()};
}

}  // namespace judge::check
