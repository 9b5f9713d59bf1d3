// Gets the judge a cgroup of its own from systemd.
#pragma once

namespace judge::sandbox {

/// Executes this program afresh, with the same arguments, in a delegated scope. Returns only if
/// systemd is absent or will not delegate. Call it before any thread starts or any input is read.
void restart_in_systemd_scope();

}  // namespace judge::sandbox
