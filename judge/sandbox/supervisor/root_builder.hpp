// Builds the read-only root that programs see.
#pragma once

#include "base/fd.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

/// Keeps a private copy of the host's mounts in a namespace of its own. Each root is built in a
/// fresh copy of that one, from which the host's tree is then removed.
class RootBuilder {
public:
    /// The caller must be in a mount namespace that it made.
    RootBuilder();

    /// Moves this process into a new root, which holds an empty mount point for the scratch folder.
    void build(const Mounts& mounts);

private:
    Fd host_namespace_;
    Fd host_root_;
};

}  // namespace judge::sandbox
