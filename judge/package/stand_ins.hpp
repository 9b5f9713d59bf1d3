// Recognises what a checkout can leave in the place of a test's file.
#pragma once

#include "base/files.hpp"

namespace judge::package {

/// Throws an InputError for a Git LFS pointer, or a link that was saved as text. Every submission
/// would fail on such a test.
void refuse_stand_in(const fs::path& file, std::string_view contents);

}  // namespace judge::package
