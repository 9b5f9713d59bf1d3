// Decides which of the host's files a program may see.
#pragma once

#include "base/files.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

/// The system's programs and libraries, plus `toolchain`, each under its own name. Paths that do
/// not exist are passed over. A `hidden` path stays out of sight even where it lies inside these.
Mounts make_mounts(const std::vector<fs::path>& toolchain, const std::vector<fs::path>& hidden);

}  // namespace judge::sandbox
