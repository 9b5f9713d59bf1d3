// Gets large contents to a program without copying them, where that is as safe as a copy.
#pragma once

#include <optional>

#include "base/bytes.hpp"
#include "base/fd.hpp"
#include "base/files.hpp"

namespace judge::sandbox {

/// A file in memory with these contents that nobody can change, positioned at its start.
Fd as_sealed_file(const Bytes& contents);

/// The file that the contents are mapped from, if any user could read it through a mount.
std::optional<fs::path> shareable_file(const Bytes& contents);

}  // namespace judge::sandbox
