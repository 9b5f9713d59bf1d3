// Frees a program of the include path, which other judges do not have.
#pragma once

#include "model/source.hpp"

namespace judge::authoring {

bool is_c_or_cpp(const fs::path& file);

/// Adds the library's headers that the files include, directly or not, and rewrites each `#include`
/// to name the copy. The copies are in no subfolder: `detail/text.hpp` becomes `detail_text.hpp`.
std::vector<SourceFile> with_headers(std::vector<SourceFile> files,
                                     const std::vector<SourceFile>& library);

}  // namespace judge::authoring
