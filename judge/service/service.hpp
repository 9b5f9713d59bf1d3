// The HTTP service, and the workers that grade for it on other machines.
#pragma once

#include <optional>

#include "grade/local_host.hpp"
#include "prepare/load.hpp"

namespace judge::service {

struct ServerOptions {
    /// If empty: `./problems`, then the bundled ones.
    fs::path problems;
    fs::path data;
    std::string listen = "127.0.0.1:8080";
    /// The addresses of NATS. If there are any, only remote workers grade.
    Strings queue;
    std::size_t most_queued = 10'000;
    bool show_secret_tests = false;
    /// The prefixes of the addresses that callbacks may go to.
    Strings allowed_callbacks;
    std::optional<double> keep_days;
    bool judge0 = false;
    /// For every problem. They reach the workers in its snapshot.
    prepare::Overrides overrides;
    grade::HostOptions grading;
};

struct WorkerOptions {
    Strings queue;
    std::string server;
    grade::HostOptions grading;
};

/// Each returns once a signal has asked it to stop and it has finished the jobs in hand.
void serve(const ServerOptions& options);
void work(const WorkerOptions& options);

}  // namespace judge::service
