// Puts the server together.
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/stop_signal.hpp"
#include "service/api/routes.hpp"
#include "service/http/listener.hpp"
#include "service/queue/publisher.hpp"
#include "service/service.hpp"
#include "service/worker/local_grading.hpp"

namespace judge::service {
namespace {

// Jobs are graded on copies, so the originals would not otherwise be hidden.
std::vector<fs::path> secret_folders(const ServerOptions& options) {
    const fs::path problems = options.problems.empty() ? "problems" : options.problems;
    return {options.data, problems, problems / "../testdata", problems / "../solvers",
            problems / "../checkers"};
}

Routes all_routes(const Backend& backend, bool has_remote_workers) {
    Routes routes = submission_routes(backend);
    std::ranges::move(information_routes(backend), std::back_inserter(routes));
    if (has_remote_workers) std::ranges::move(worker_routes(backend), std::back_inserter(routes));
    return routes;
}

}  // namespace

void serve(const ServerOptions& options) {
    const bool is_remote = !options.queue.empty();
    if (is_remote) check_queue_address(options.queue);
    const Tokens tokens = Tokens::from_environment();
    // First, since it may start the judge afresh to get a cgroup.
    const auto local =
        is_remote ? nullptr : grade::start_local_host({1, options.grading.unsafe_no_sandbox});
    std::optional<JobExecutor> executor;
    if (local) {
        local->runner.require_sandbox();
        executor.emplace(local->context, options.grading.jobs, secret_folders(options));
    }
    const cache::Cache cache = cache::Cache::from_environment();
    const toolchain::LanguageTable languages;
    for (const auto& [from, to] : options.overrides.substitutes) {
        if (executor && !has(executor->installed_languages(), to))
            throw InputError("--use", to + " is not installed", "See 'judge doctor'");
    }
    ProblemRepository repository(options.problems, options.overrides, cache);
    Listener listener(options.listen, tokens.client.empty());
    SubmissionStore submission_store(options.data);
    JobQueue job_queue(submission_store, options.most_queued);
    Publisher publisher(options.queue, languages.codes(), job_queue, submission_store);

    Backend backend{job_queue, submission_store, repository,
                    languages, std::nullopt,     options.show_secret_tests};
    if (is_remote) {
        backend.queue_is_up = [&publisher] { return publisher.is_up(); };
    } else {
        backend.installed_languages = executor->installed_languages();
        submission_store.requeue_running();
    }
    const Handler handler = make_handler(all_routes(backend, is_remote), tokens);
    if (repository.ids().empty())
        log::warning("there are no problems in " + options.problems.string() + " yet");

    defer_interrupts();
    const std::jthread http([&](const std::stop_token& stop) {
        const std::stop_callback on_stop(stop, [&job_queue] { job_queue.release_waiters(); });
        listener.serve(handler, stop);
    });
    log::info("listening on " + listener.url());
    if (is_remote) {
        publisher.run();
    } else {
        // Requests are answered until the last job in hand is done, so that its client hears of it.
        grade_locally(job_queue, submission_store, repository, *executor);
    }
    log::info("stopping");
}

}  // namespace judge::service
