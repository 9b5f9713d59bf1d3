// Puts the server together.
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/log.hpp"
#include "base/stop_signal.hpp"
#include "service/api/responses.hpp"
#include "service/api/routes.hpp"
#include "service/callbacks/sender.hpp"
#include "service/http/server.hpp"
#include "service/judge0/documents.hpp"
#include "service/judge0/routes.hpp"
#include "service/queue/publisher.hpp"
#include "service/service.hpp"
#include "service/storage/expiry.hpp"
#include "service/worker/local_grading.hpp"
#include "service/worker/reporter.hpp"

namespace judge::service {
namespace {

// Jobs are graded on copies, so the originals would not otherwise be hidden.
std::vector<fs::path> secret_folders(const ServerOptions& options) {
    const fs::path problems = options.problems.empty() ? "problems" : options.problems;
    return {options.data, problems, problems / "../testdata", problems / "../solvers",
            problems / "../checkers"};
}

Handler handler_for(const Backend& backend, const Tokens& tokens) {
    Routes routes;
    for (const auto group :
         {submission_routes, run_routes, problem_routes, status_routes, information_routes})
        std::ranges::move(group(backend), std::back_inserter(routes));
    if (backend.queue_is_up) std::ranges::move(worker_routes(backend), std::back_inserter(routes));
    Handler own = make_handler(std::move(routes), tokens);
    return backend.options.judge0 ? judge0::in_front_of(std::move(own), backend, tokens) : own;
}

std::string callback_body(const Backend& backend, const Summary& submission) {
    return dump(submission.kind == Kind::judge0 ? judge0::callback_json(submission, backend)
                                                : whole_json(submission, backend));
}

// Requests are answered until the last job in hand is done, so that its client hears of it.
void run_server(const Backend& backend, const Tokens& tokens, Listener listener,
                const std::function<void()>& grade_until_stopped) {
    const Handler handler = handler_for(backend, tokens);
    const CallbackSender sender(backend.allowed_callbacks, tokens.client,
                                std::bind_front(callback_body, std::cref(backend)), backend.stores,
                                backend.job_queue.callbacks_due());
    const std::jthread expiry([&backend](const std::stop_token& stop) {
        const std::stop_callback on_stop(stop, request_stop);
        if (const auto days = backend.options.keep_days)
            keep_removing_expired(backend.stores.submissions, *days);
    });
    const std::string url = listener.url;
    const std::jthread http(
        [&](const std::stop_token& stop) { serve_http(std::move(listener), handler, stop); });
    log::info("listening on " + url);
    grade_until_stopped();
    log::info("stopping");
}

}  // namespace

void serve(const ServerOptions& options) {
    const Strings addresses = queue_addresses(options.queue);
    const bool is_remote = !addresses.empty();
    const AllowList allowed_callbacks(options.allowed_callbacks);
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
    Listener listener = listen_on(options.listen, tokens.client.empty());
    Stores stores(options.data);
    stores.jobs.requeue_running(is_remote);
    JobQueue job_queue(stores, options.most_queued);
    Workers workers;
    HostHealth health(cache, nullptr);
    Backend backend{options,   job_queue, stores, repository,
                    languages, workers,   health, allowed_callbacks};
    if (repository.ids().empty() && !options.judge0)
        log::warning("there are no problems in " + options.problems.string() + " yet");
    if (executor && options.judge0) executor->learn_versions();

    defer_interrupts();
    if (is_remote) {
        Publisher publisher(addresses, languages.codes(), job_queue, stores, workers);
        backend.queue_is_up = [&publisher] { return publisher.is_up(); };
        return run_server(backend, tokens, std::move(listener), [&publisher] { publisher.run(); });
    }
    backend.installed_languages = executor->installed_languages();
    const std::jthread reporting =
        start_reporting(*executor, "server", std::bind_front(take_report, std::cref(backend)));
    run_server(backend, tokens, std::move(listener),
               [&] { grade_locally(job_queue, stores.submissions, repository, *executor); });
}

}  // namespace judge::service
