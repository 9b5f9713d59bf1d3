// What the placeholders in the language table stand for.
#pragma once

#include "toolchain/compile/command.hpp"
#include "toolchain/compile/layout.hpp"
#include "toolchain/languages/installation.hpp"

namespace judge::toolchain {

/// Where the library's headers are staged, below the compiler's working folder.
constexpr const char* library_folder = ".library";

/// `memory_bytes` is the limit of the command that they are for: the compiler or the program. Its
/// stack may fill that, unless `real_stack_bytes` says otherwise.
Placeholders placeholders_for(const Language& language, const Installation& installation,
                              const Layout& layout, std::uint64_t memory_bytes,
                              std::uint64_t real_stack_bytes = 0);

/// All that a row may use, besides its tools.
Strings placeholder_names();

/// One of a row's commands, with its program found and its whole environment, but no mounts.
exec::Program program_for(const Strings& command, const Language& language,
                          const Installation& installation, const Placeholders& values);

}  // namespace judge::toolchain
