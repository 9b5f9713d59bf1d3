// Takes one of a remote worker's jobs from its name to its stored result.
#pragma once

#include "model/json_value.hpp"
#include "service/worker/job_executor.hpp"
#include "service/worker/server_link.hpp"

namespace judge::service {

/// Throws an InputError unless the body is JSON.
JsonValue parse_answer(const ServerLink::Answer& answer);

/// The jobs that this host has failed at, which it leaves to others for a while. Safe across
/// threads.
class FailedJobs {
public:
    /// The pause doubles each time, unless the failure `may_pass_soon`.
    void add(const std::string& name, bool may_pass_soon = false);
    bool is_left_to_others(const std::string& name);

private:
    struct Failure {
        Duration pause = std::chrono::milliseconds(1500);
        Clock::time_point at;
    };

    std::mutex mutex_;
    std::map<std::string, Failure> failures_;
};

/// For one thread.
class JobRunner {
public:
    JobRunner(ServerLink server, JobExecutor& executor, FailedJobs& failed);

    /// Whether the job needs no more grading.
    bool run(const std::string& name, const Strings& being_prepared);
    /// How long to take no job for. A broken host fails at once, and so would otherwise be the
    /// first to ask for every job, and use up its tries.
    Duration take_rest();

private:
    bool try_to_grade(const std::string& name, const JsonValue& job);
    Task fetch(const std::string& name, const JsonValue& job);
    std::shared_ptr<const Snapshot> fetch_snapshot(const std::string& hash,
                                                   const BeforeWaiting& before_waiting);
    std::string fetch_source(const std::string& hash);

    ServerLink server_;
    JobExecutor& executor_;
    FailedJobs& failed_;
    std::shared_ptr<const Snapshot> snapshot_;
    Duration next_rest_;
    Duration rest_{};
};

}  // namespace judge::service
