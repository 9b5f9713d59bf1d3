// Confinement for hosts that deny namespaces. Landlock guards files; what it leaves open is closed
// by the filter in syscall_filter.hpp.
#pragma once

#include "sandbox/supervisor/isolation.hpp"

namespace judge::sandbox {

/// Why this host cannot confine programs this way, or nothing if it can.
std::string landlock_obstacle();

/// Whether Landlock itself keeps signals inside the sandbox (Linux 6.12).
bool landlock_scopes_signals();

std::unique_ptr<Isolation> make_landlock_isolation(const fs::path& temp_folder);

}  // namespace judge::sandbox
