// Puts a program behind `build` and `run` scripts, with no subfolder, as BAPCtools needs it.
#pragma once

#include "base/text.hpp"
#include "model/source.hpp"

namespace judge::authoring {

/// As one word of a shell command.
std::string shell_word(std::string_view text);

struct Commands {
    /// Runs in the program's folder. Empty if there is nothing to build.
    std::string build;
    /// `$here` is that folder.
    std::string start;
};

/// For `cpp` or a standard of it, `c` or `python3`, which are all that the format promises to
/// scripts.
Commands commands_for(const std::string& language, const Strings& sources,
                      const std::string& entry);

/// The files side by side, with `run`, and a `build` that copies each to `prefix` and its former
/// name before it runs `build_commands`.
std::vector<SourceFile> behind_scripts(const std::vector<SourceFile>& files,
                                       const std::string& prefix, const std::string& build_commands,
                                       const std::string& run_script);

}  // namespace judge::authoring
