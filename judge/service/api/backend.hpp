// What the routes work with. It must outlive them.
#pragma once

#include "service/callbacks/allow_list.hpp"
#include "service/queue/job_queue.hpp"
#include "service/queue/workers.hpp"
#include "service/service.hpp"
#include "service/storage/problem_repository.hpp"
#include "service/worker/host_health.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::service {

struct Backend {
    const ServerOptions& options;
    JobQueue& job_queue;
    Stores& stores;
    ProblemRepository& repository;
    const toolchain::LanguageTable& languages;
    Workers& workers;
    /// Of the server as it copies problems for remote workers.
    HostHealth& health;
    const AllowList& allowed_callbacks;
    /// Those of this host. Absent if remote workers grade.
    std::optional<Strings> installed_languages;
    /// Whether NATS answers. Unset if there is none.
    std::function<bool()> queue_is_up;
};

/// Gives the names of those of the worker's jobs that it should stop.
Strings take_report(const Backend& backend, const WorkerReport& report);

}  // namespace judge::service
