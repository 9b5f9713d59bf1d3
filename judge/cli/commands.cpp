#include "cli/commands.hpp"

namespace judge::cli {

const std::vector<CommandEntry>& all_commands() {
    static const std::vector<CommandEntry> commands{
        run_command(),    exec_command(),  check_command(),  verify_command(),   batch_command(),
        report_command(), new_command(),   export_command(), generate_command(), stress_command(),
        harden_command(), serve_command(), worker_command(), doctor_command(),
    };
    return commands;
}

Strings command_names() {
    Strings names;
    for (const CommandEntry& command : all_commands()) names.emplace_back(command.name);
    return names;
}

}  // namespace judge::cli
