// A compilation that is about to run.
#pragma once

#include "exec/command.hpp"
#include "model/limits.hpp"
#include "toolchain/compile/command.hpp"
#include "toolchain/languages/installation.hpp"

namespace judge::toolchain {

struct CompileJob {
    const Language& language;
    const Installation& installation;
    const Placeholders& values;
    /// The language's command with those values.
    const exec::Program& compiler;
    /// The source's own.
    const std::vector<SourceFile>& files;

    /// The same sandbox and environment, for another of the language's commands or other values.
    exec::Program with(const Strings& command, const Placeholders& other_values) const {
        exec::Program program = compiler;
        program.command = installation.resolve(fill_in(command, other_values));
        return program;
    }
};

}  // namespace judge::toolchain
