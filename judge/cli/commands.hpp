// The commands. Each has a file of its own, which only wires options to the layers below.
#pragma once

#include "cli/options.hpp"

namespace judge::cli {

class Command {
public:
    virtual ~Command() = default;
    virtual void declare(Syntax& syntax) = 0;
    /// Gives the exit code.
    virtual int run() = 0;

    OutputOptions output;
};

struct CommandEntry {
    const char* name;
    const char* summary;
    const char* example;
    std::unique_ptr<Command> (*make)();
};

template <typename Kind>
std::unique_ptr<Command> make_command() {
    return std::make_unique<Kind>();
}

/// In the order in which the help lists them.
const std::vector<CommandEntry>& all_commands();

Strings command_names();

CommandEntry run_command();
CommandEntry exec_command();
CommandEntry check_command();
CommandEntry verify_command();
CommandEntry batch_command();
CommandEntry report_command();
CommandEntry new_command();
CommandEntry export_command();
CommandEntry generate_command();
CommandEntry stress_command();
CommandEntry harden_command();
CommandEntry serve_command();
CommandEntry worker_command();
CommandEntry doctor_command();

}  // namespace judge::cli
