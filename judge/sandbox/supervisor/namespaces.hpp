// Confinement by pid, mount, network, IPC, UTS and, without root, user namespaces.
#pragma once

#include "sandbox/supervisor/isolation.hpp"

namespace judge::sandbox {

/// Like `fork`: on success it returns only in a new process that is pid 1 of new namespaces, while
/// the caller waits for that process and exits. On failure it throws in the caller, unchanged.
std::unique_ptr<Isolation> enter_namespaces();

}  // namespace judge::sandbox
