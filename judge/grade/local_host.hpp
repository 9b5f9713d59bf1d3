// This machine's cache and sandboxes, and a Context on them. Each command owns one.
#pragma once

#include "exec/sandbox_runner.hpp"
#include "grade/context.hpp"

namespace judge::grade {

struct HostOptions {
    /// If unset, one for each usable core.
    std::optional<std::size_t> jobs;
    bool unsafe_no_sandbox = false;
};

struct LocalHost {
    explicit LocalHost(const HostOptions& options);

    cache::Cache cache;
    exec::SandboxRunner runner;
    Context context;
};

/// May execute the judge afresh, to get a cgroup from systemd. So call it before any thread starts
/// or any input is read.
std::unique_ptr<LocalHost> start_local_host(const HostOptions& options);

}  // namespace judge::grade
