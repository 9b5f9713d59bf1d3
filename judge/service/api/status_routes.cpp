#include <algorithm>
#include <nlohmann/json.hpp>

#include "service/api/requests.hpp"
#include "service/api/responses.hpp"

namespace judge::service {
namespace {

struct Condition {
    std::vector<WorkerReport> workers;
    /// With the name of the host that has each.
    std::vector<std::pair<std::string, HostFault>> faults;
    /// False if the server has a fault, or every worker has.
    bool is_ok = true;
};

Condition condition_of(const Backend& backend) {
    Condition condition{backend.workers.live()};
    for (const HostFault& fault : backend.health.faults())
        condition.faults.emplace_back("server", fault);
    if (const std::string cause = backend.stores.database.write_failure(); !cause.empty())
        condition.faults.emplace_back("server", HostFault{"the database cannot be written", cause});
    const auto is_sound = [](const WorkerReport& worker) { return worker.faults.empty(); };
    condition.is_ok =
        condition.faults.empty() &&
        (condition.workers.empty() || std::ranges::any_of(condition.workers, is_sound));
    for (const WorkerReport& worker : condition.workers) {
        for (const HostFault& fault : worker.faults)
            condition.faults.emplace_back(worker.name, fault);
    }
    return condition;
}

Strings unserved_languages(const Condition& condition, const Backend& backend) {
    Strings languages = backend.stores.jobs.queued_languages();
    for (const WorkerReport& worker : condition.workers)
        std::erase_if(languages,
                      [&worker](const auto& code) { return worker.languages.contains(code); });
    return languages;
}

// Anyone may ask, so it names no path and no host.
Reply health(const Call& call) {
    const Condition condition = condition_of(call.backend);
    Json json{{"ok", condition.is_ok}};
    for (const auto& [host, fault] : condition.faults) {
        if (std::ranges::count(json["faults"], Json(fault.summary)) == 0)
            json["faults"].push_back(fault.summary);
    }
    Reply reply = json_reply(condition.is_ok ? 200 : 503, json);
    if (!condition.is_ok) reply.headers["Retry-After"] = "1";
    return reply;
}

class MetricsText {
public:
    void add(const std::string& name, const char* type, const char* help, const char* label,
             const std::map<std::string, double>& samples) {
        text_ += "# HELP " + name + " " + help + "\n# TYPE " + name + " " + type + "\n";
        for (const auto& [key, value] : samples) {
            const std::string labels =
                key.empty() ? "" : std::string("{") + label + "=\"" + key + "\"}";
            text_.append(name).append(labels).append(" " + format_number(value) + "\n");
        }
    }
    void gauge(const std::string& name, const char* help, auto value) {
        add(name, "gauge", help, "", {{"", static_cast<double>(value)}});
    }
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

Reply metrics(const Call& call) {
    const Backend& backend = call.backend;
    const Counts counts = backend.stores.submissions.counts();
    const Condition condition = condition_of(backend);
    std::map<std::string, double> submissions;
    std::map<std::string, double> runs;
    for (const std::string status : {"queued", "running", "done"}) {
        submissions[status] = static_cast<double>(counts.of(status, Kind::submission));
        for (const Kind kind : {Kind::run, Kind::samples, Kind::judge0})
            runs[status] += static_cast<double>(counts.of(status, kind));
    }
    std::map<Status, std::size_t> stored = backend.job_queue.verdict_counts();
    std::map<std::string, double> verdicts;
    for (const Status status : submission_statuses)
        verdicts[name_of(status)] = static_cast<double>(stored[status]);
    const std::int64_t now = now_ms();
    const std::int64_t oldest = std::min(backend.stores.jobs.oldest_queued_at().value_or(now), now);

    MetricsText out;
    out.add("judge_submissions", "gauge", "Submissions in the database.", "status", submissions);
    out.add("judge_runs", "gauge", "Runs in the database, Judge0's among them.", "state", runs);
    out.gauge("judge_rejudging", "Submissions that are being graded again.", counts.rejudging());
    out.gauge("judge_oldest_queued_seconds", "How long the oldest queued job has waited.",
              static_cast<double>(now - oldest) / 1000);
    out.add("judge_verdicts_total", "counter", "Results stored since the server started.",
            "verdict", verdicts);
    out.gauge("judge_grading_paused", "Whether a fault of a host keeps jobs waiting.",
              !condition.is_ok);
    out.gauge("judge_host_faults", "Faults of the server and its workers.",
              condition.faults.size());
    out.gauge("judge_workers", "Hosts that grade, and have just reported.",
              condition.workers.size());
    out.gauge("judge_callbacks_pending", "Callbacks that are still to be delivered.",
              backend.stores.callbacks.count_owed());
    if (backend.queue_is_up)
        out.gauge("judge_queue_up", "Whether NATS answers.", backend.queue_is_up());
    return {200, Bytes(out.text()), "text/plain; version=0.0.4; charset=utf-8"};
}

Reply status(const Call& call) {
    const Backend& backend = call.backend;
    const Counts counts = backend.stores.submissions.counts();
    const Condition condition = condition_of(backend);
    Json json{{"now", iso_time(now_ms())}, {"ok", condition.is_ok}};
    for (const std::string state : {"queued", "running", "done"}) {
        json["submissions"][state] = counts.of(state, Kind::submission);
        json["other_jobs"][state] = counts.of(state) - counts.of(state, Kind::submission);
    }
    json["rejudging"] = counts.rejudging();
    json["queue_up"] = backend.queue_is_up ? Json(backend.queue_is_up()) : Json();
    json["unserved_languages"] = unserved_languages(condition, backend);
    json["callbacks_pending"] = backend.stores.callbacks.count_owed();
    json["faults"] = json["workers"] = Json::array();
    for (const auto& [host, fault] : condition.faults)
        json["faults"].push_back(
            {{"host", host}, {"summary", fault.summary}, {"cause", fault.cause}});
    for (const WorkerReport& worker : condition.workers) {
        json["workers"].push_back({{"name", worker.name},
                                   {"slots", worker.slots},
                                   {"jobs", worker.jobs.size()},
                                   {"languages", worker.working_languages()},
                                   {"preparing", worker.preparing}});
    }
    return json_reply(200, json);
}

Reply list_jobs(const Call& call) {
    Stores& stores = call.backend.stores;
    const std::size_t most = page_size_of(call.request);
    std::vector<std::int64_t> numbers = stores.jobs.running(most);
    for (const QueuedJob& job :
         stores.jobs.first_queued({.of_each_language = most, .with_paused = true})) {
        if (numbers.size() < most && std::ranges::count(numbers, job.number()) == 0)
            numbers.push_back(job.number());
    }
    Json jobs = Json::array();
    for (const std::int64_t number : numbers) {
        const auto summary = stores.submissions.find_by_number(number);
        if (!summary || summary->is_done()) continue;
        jobs.push_back(summary_json(*summary, call.backend));
        jobs.back().update(
            Json{{"kind", kind_name(summary->kind)}, {"attempts", summary->attempts}});
    }
    return json_reply(200, {{"jobs", std::move(jobs)}});
}

}  // namespace

Routes status_routes(const Backend& backend) {
    Routes routes = bind_routes(backend, Access::client,
                                {{"GET", "/metrics", metrics},
                                 {"GET", "/v1/status", status},
                                 {"GET", "/v1/jobs", list_jobs}});
    routes.push_back(bind_routes(backend, Access::anyone, {{"GET", "/healthz", health}}).front());
    return routes;
}

}  // namespace judge::service
