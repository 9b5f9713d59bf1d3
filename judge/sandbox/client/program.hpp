// Something that can be run in a sandbox.
#pragma once

#include <map>
#include <optional>

#include "base/bytes.hpp"
#include "base/file_names.hpp"
#include "base/files.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

/// What a program is for decides what it may do where resources are only sampled.
enum class Role { submission, tool };

/// Stands, in a Program's command and environment, for its folder as the sandbox shows it.
constexpr std::string_view folder_placeholder = "{folder}";
/// Likewise for the scratch folder.
constexpr std::string_view scratch_placeholder = "{scratch}";

/// From a name for the program to a FIFO on the host.
using Fifos = std::map<std::string, fs::path>;

/// The Python script that a command runs.
struct WarmScript {
    /// Which word of the command is its path.
    std::size_t word = 0;
    /// If given, it is compiled once for all runs, and common modules are loaded ahead.
    Bytes text;
};

struct Program {
    /// Its own files, on the host. May be empty.
    fs::path folder;
    Strings command;
    Strings environment;
    /// The toolchain that it needs, from `make_mounts`.
    Mounts mounts;
    Role role = Role::tool;
    std::string working_folder{scratch_placeholder};
    /// For reading what it prints about its own files.
    FileNames names;
    /// If set, runs are forked from one interpreter, where the sandbox allows it.
    std::optional<WarmScript> warm_script;
};

}  // namespace judge::sandbox
