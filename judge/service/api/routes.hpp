// The service's routes, in three groups. openapi.json describes them.
#pragma once

#include "service/http/router.hpp"
#include "service/queue/job_queue.hpp"
#include "service/storage/problem_repository.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::service {

/// What the routes work with. It must outlive them.
struct Backend {
    JobQueue& job_queue;
    SubmissionStore& submission_store;
    ProblemRepository& repository;
    const toolchain::LanguageTable& languages;
    /// Those of this host. Absent if remote workers grade.
    std::optional<Strings> installed_languages;
    bool show_secret_tests = false;
    /// Whether NATS answers. Unset if there is none.
    std::function<bool()> queue_is_up;
};

/// Posting, reading, listing and rejudging.
Routes submission_routes(const Backend& backend);
/// The page, the lists of problems and languages, health and metrics.
Routes information_routes(const Backend& backend);
/// What remote workers call.
Routes worker_routes(const Backend& backend);

}  // namespace judge::service
