// One run of a program, and what came of it.
#pragma once

#include <memory>

#include "sandbox/client/program.hpp"
#include "sandbox/scratch.hpp"

namespace judge::exec {

using sandbox::Activity;
using sandbox::Fifos;
using sandbox::Files;
using sandbox::Lap;
using sandbox::Program;
using sandbox::Role;
using sandbox::RunLimits;
using sandbox::RunResult;
using sandbox::Stop;

/// Below the scratch folder.
constexpr const char* work_dir_name = "work";

/// A working folder with files in it, apart from the rest of the scratch folder.
struct WorkDirFiles {
    Files files;
    bool writable = true;
};

struct Command {
    Program program;
    /// Programs of different roles never share a sandbox. A compiler takes its source's role.
    Role sandbox_of = program.role;
    /// The first arguments: whole paths for names of `inputs`, of `fifos` or in the scratch folder.
    Strings path_arguments;
    Strings arguments;
    RunLimits limits;

    /// Standard input. A submission gets a sealed copy, whose pages are not charged to it.
    Bytes input;
    /// Files that are only to be read. Large ones are shared and not copied, where that is safe.
    Files inputs;
    /// It may open these to read or to write.
    Fifos fifos;
    /// What the scratch folder starts with. Every file is executable.
    Strings scratch_folders;
    Files scratch_files;
    std::optional<WorkDirFiles> work_dir;
    /// Whether the Outcome gives the scratch folder.
    bool keep_scratch = false;

    /// Ends of ProgramPipes to other programs, in place of `input` and of the Outcome's output.
    int input_pipe = -1;
    int output_pipe = -1;
    /// Or the names of two of its `fifos`.
    std::string input_fifo;
    std::string output_fifo;
    /// Standard error is the same stream as standard output.
    bool errors_to_output = false;
};

struct Outcome : RunResult {
    Fd output;
    Fd errors;
    /// The open scratch folder, if it was asked for. Its sandbox is in use until this is dropped.
    std::shared_ptr<const Fd> scratch;
    /// Those of the program that ran.
    FileNames names;
    /// See Process::obstacle_to_warm_start.
    std::string obstacle_to_warm_start;

    Bytes read_output() const { return output ? Bytes::of_file(output.get()) : Bytes(); }
    Bytes read_errors() const { return errors ? Bytes::of_file(errors.get()) : Bytes(); }
    /// A regular file that the program left in the scratch folder.
    std::optional<Bytes> read_file(const std::string& name) const {
        return sandbox::read_left_file(scratch->get(), name);
    }
};

}  // namespace judge::exec
