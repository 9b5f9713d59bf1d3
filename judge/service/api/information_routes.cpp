#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "model/json.hpp"
#include "prepare/prepare.hpp"
#include "report/page.hpp"
#include "service/api/routes.hpp"
#include "service/storage/settings.hpp"

namespace judge::service {
namespace {

constexpr std::string_view live_script =
#include "live.js.inc"
    ;
constexpr std::string_view openapi =
#include "openapi.json.inc"
    ;

Reply page(const Backend& /*backend*/) {
    static const Bytes html(
        report::as_html(report::Page{.title = "Live queue",
                                     .without_scripts = "This page needs JavaScript.",
                                     .script = std::string(live_script),
                                     .may_fetch = true}));
    return {200, html, "text/html; charset=utf-8", {{"X-Frame-Options", "DENY"}}};
}

Json problem_json(const std::string& id, ProblemRepository& repository) {
    Json json{{"id", id}};
    std::shared_ptr<const Snapshot> snapshot;
    try {
        snapshot = repository.snapshot_of(id, now_ms());
        json["hash"] = snapshot->hash;
        const Problem problem = prepare::load_quietly(
            snapshot->problem, read_settings(snapshot->entry.path), Reading::for_grading);
        const Limits& limits = problem.limits;
        json["tests"] = problem.tests.size();
        json["scored"] = problem.scored || problem.scores_tests;
        json["interactive"] = std::holds_alternative<InteractiveTask>(problem.task);
        json["type"] = traits_of(problem.task).name;
        json["languages"] = problem.languages;
        json["limits"] = {
            {"time_ms", problem.time_rule ? Json() : json_number(to_milliseconds(limits.time))},
            {"memory_kib", limits.memory_bytes / kib},
            {"output_kib", limits.output_bytes / kib}};
    } catch (const std::runtime_error& error) {
        json["error"] =
            escape_text(snapshot ? snapshot->with_short_paths(error.what()) : error.what());
    }
    return json;
}

Reply problems(const Backend& backend) {
    Json items = Json::array();
    for (const std::string& id : backend.repository.ids())
        items.push_back(problem_json(id, backend.repository));
    return json_reply(200, {{"problems", std::move(items)}});
}

Reply languages(const Backend& backend) {
    Json items = Json::array();
    for (const std::string& code :
         backend.installed_languages.value_or(backend.languages.codes())) {
        const toolchain::Language& language = backend.languages.find(code);
        items.push_back(
            {{"code", code}, {"name", language.name}, {"extensions", language.extensions}});
    }
    return json_reply(200, {{"languages", std::move(items)}});
}

Reply metrics(const Backend& backend) {
    std::string text;
    const auto add = [&text](const std::string& name, const char* type, const char* help,
                             const std::map<std::string, double>& samples) {
        text += "# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n";
        for (const auto& [labels, value] : samples)
            text.append(name).append(labels).append(" " + format_number(value) + "\n");
    };
    std::map<std::string, double> by_status;
    for (const std::string status : {"queued", "running", "done"})
        by_status["{status=\"" + status + "\"}"] =
            static_cast<double>(backend.submission_store.backlog(status).count);
    add("judge_submissions", "gauge", "Submissions in the database.", by_status);
    const Backlog queued = backend.submission_store.backlog("queued");
    add("judge_oldest_queued_seconds", "gauge", "How long the first in the queue has waited.",
        {{"", queued.count == 0 ? 0 : static_cast<double>(now_ms() - queued.oldest_at) / 1000}});
    std::map<Status, std::size_t> counts = backend.job_queue.verdict_counts();
    std::map<std::string, double> by_verdict;
    for (const Status status : submission_statuses)
        by_verdict[std::string("{verdict=\"") + name_of(status) + "\"}"] =
            static_cast<double>(counts[status]);
    add("judge_verdicts_total", "counter", "Results stored since the server started.", by_verdict);
    if (backend.queue_is_up)
        add("judge_queue_up", "gauge", "Whether NATS answers.",
            {{"", backend.queue_is_up() ? 1 : 0}});
    return {200, Bytes(text), "text/plain; version=0.0.4; charset=utf-8"};
}

Reply health(const Backend& /*backend*/) {
    return json_reply(200, {{"ok", true}});
}

Reply description(const Backend& /*backend*/) {
    return {200, Bytes(std::string(openapi))};
}

}  // namespace

Routes information_routes(const Backend& backend) {
    const auto route = [&backend](const char* path, Access access,
                                  Reply (*handle)(const Backend&)) {
        return Route{"GET", path, access,
                     [&backend, handle](const Request& /*request*/, const std::string& /*part*/) {
                         return handle(backend);
                     }};
    };
    return {route("/", Access::anyone, page),
            route("/healthz", Access::anyone, health),
            route("/openapi.json", Access::client, description),
            route("/metrics", Access::client, metrics),
            route("/v1/problems", Access::client, problems),
            route("/v1/languages", Access::client, languages)};
}

}  // namespace judge::service
