// What the `#include` lines of a C or C++ program mean for the command that compiles it.
#pragma once

#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// The compiler's options that find the headers in other folders, as for `include/` beside `src/`.
/// Empty for a program that needs none, and in other languages.
Strings header_folder_options(const Language& language, const std::vector<SourceFile>& files);

/// Drops the sources that another of the files includes, which would else be compiled twice.
void drop_included_sources(const Language& language, const std::vector<SourceFile>& files,
                           std::vector<SourceFile>& sources);

}  // namespace judge::toolchain
