// Builds the read-only root that programs see.
#pragma once

#include <optional>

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
    /// See OwnMounts. Processes that are in the root stay there, and see the change.
    void replace_own(const Mounts& mounts);

private:
    /// A mount namespace, and our root in it.
    struct View {
        Fd mount_namespace;
        Fd root;

        static View current();
        void enter() const;
    };

    View host_;
    /// Only once `replace_own` has been called, as it would keep an old root alive.
    std::optional<View> built_;
    Strings own_mount_points_;
};

/// Why `replace_own` would fail on this kernel, if it would.
std::string obstacle_to_moving_mounts();

}  // namespace judge::sandbox
