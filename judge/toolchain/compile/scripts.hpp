// A jury's program that brings its own `build` and `run` scripts.
#pragma once

#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

bool has_scripts(const Source& source);

/// Stands in for a row of the table. Its `compile` runs `build`.
const Language& scripts_language();

/// Whether the scripts can count on this language, or name one of its tools.
bool scripts_may_use(const Language& language, const Source& source);

/// The command for the `run` in a finished program's folder.
Strings run_script_command(int folder);

}  // namespace judge::toolchain
