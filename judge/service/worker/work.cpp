// Puts a remote worker together.
#include <unistd.h>

#include <atomic>
#include <climits>
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "base/stop_signal.hpp"
#include "base/temp_folder.hpp"
#include "service/http/tokens.hpp"
#include "service/queue/job_consumer.hpp"
#include "service/service.hpp"
#include "service/worker/job_runner.hpp"
#include "service/worker/reporter.hpp"

namespace judge::service {
namespace {

// Waits for as long as the server is away. Nothing if a stop is requested meanwhile.
std::optional<JsonValue> ask_for_queue(ServerLink& server, const WorkerOptions& options) {
    while (!stop_requested()) {
        try {
            const ServerLink::Answer answer = server.get("/v1/queue");
            if (answer.status == 200) return parse_answer(answer);
            throw InputError(options.server, "has no queue",
                             "Start it with --queue, or check --server");
        } catch (const Abandoned& error) {
            log::debug(error.what());
        }
    }
    return std::nullopt;
}

Strings languages_to_take(const JsonValue& queue, JobExecutor& executor) {
    const Strings installed = executor.installed_languages();
    Strings languages;
    for (const JsonValue& language : queue["languages"].items()) {
        if (has(installed, language.text())) languages.push_back(language.text());
    }
    if (!languages.empty()) return languages;
    throw InputError("this host", "has none of the server's languages",
                     "Install one: see 'judge doctor'");
}

std::string worker_name() {
    std::array<char, HOST_NAME_MAX + 1> host{};
    checked(::gethostname(host.data(), host.size() - 1), "read the host's name");
    // Containers may share both a name and a process id.
    return host.data() + (":" + std::to_string(::getpid())) + "-" +
           sha256(random_name()).substr(0, 4);
}

Strings send_report(ServerLink& server, const WorkerReport& report) {
    const ServerLink::Answer answer = server.post_once("/v1/workers", dump(report_json(report)));
    Strings unwanted;
    for (const JsonValue& job : parse_answer(answer)["unwanted"].items())
        unwanted.push_back(job.text());
    return unwanted;
}

}  // namespace

void work(const WorkerOptions& options) {
    const Strings addresses = queue_addresses(options.queue);
    const std::string token = Tokens::from_environment().worker;
    Outage outage("the server");
    ServerLink first_link(options.server, token, outage);
    const auto local = grade::start_local_host({1, options.grading.unsafe_no_sandbox});
    local->runner.require_sandbox();
    JobExecutor executor(local->context, options.grading.jobs, {});
    FailedJobs failed;
    ServerLink reporting_link(options.server, token, outage);
    const std::string name = worker_name();
    defer_interrupts();

    // Again whenever the server comes back with another database, and so another queue.
    while (const auto queue = ask_for_queue(first_link, options)) {
        const Strings languages = languages_to_take(*queue, executor);
        if ((*queue)["judge0"].flag().value_or(false)) executor.learn_versions();
        const std::jthread reporting =
            start_reporting(executor, name, std::bind_front(send_report, std::ref(reporting_link)));
        JobConsumer consumer(addresses, (*queue)["name"].required().text(), languages,
                             std::bind_front(&HostHealth::is_paused, &executor.health()));
        log::info("grading " + join(languages, ", ") + ", " +
                  std::to_string(executor.worker_count()) + " at a time");
        std::atomic<bool> is_current = true;
        executor.run_on_each_worker([&] {
            ServerLink server(options.server, token, outage);
            JobRunner runner(server, executor, failed);
            for (auto asked_at = Clock::now(); is_current && !stop_requested(runner.take_rest());) {
                if (since(asked_at) > std::chrono::seconds(5)) {
                    const auto now = ask_for_queue(server, options);
                    if (!now || now->str() != queue->str()) is_current = false;
                    asked_at = Clock::now();
                    continue;
                }
                executor.start_turn();
                if (stop_requested()) return;
                consumer.handle_next([&](const std::string& job) {
                    return runner.run(job, executor.being_prepared());
                });
            }
        });
    }
}

}  // namespace judge::service
