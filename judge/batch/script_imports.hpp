// The other files that a source names in Bash, Lua, OCaml, Perl, PHP, Ruby or TypeScript.
#pragma once

#include "batch/outline.hpp"

namespace judge::batch {

/// Does nothing for a file in another language.
void read_script_imports(const SourceFile& file, Outline& outline);

}  // namespace judge::batch
