// Where a C or C++ program keeps the headers that do not lie beside the files that include them.
#pragma once

#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// The compiler's options that find them, as for `include/` beside `src/`. Empty for a program
/// that needs none, and in other languages.
Strings header_folder_options(const Language& language, const std::vector<SourceFile>& files);

}  // namespace judge::toolchain
