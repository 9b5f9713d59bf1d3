// Reads from a program's standard error why and where it crashed.
#pragma once

#include "base/file_names.hpp"
#include "model/excerpts.hpp"
#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// The innermost line of the author's own in the runtime's report. Nothing if there is no report,
/// or it names no such line. The crash has no `code` yet. A signal leaves no `exit_code`.
std::optional<Crash> find_crash(Traces traces, std::optional<int> exit_code,
                                std::string_view errors, const FileNames& names);

}  // namespace judge::toolchain
