#include "service/api/responses.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "model/result_reading.hpp"
#include "report/redaction.hpp"
#include "service/queue/job_names.hpp"

namespace judge::service {
namespace {

Json result_json(const StoredResult& result, const Summary& summary, const Backend& backend) {
    if (summary.kind == Kind::run) return parse_json(result.document);
    // Function tests are no secret from the client that posted them.
    const bool is_whole = backend.options.show_secret_tests || !summary.tests_hash.empty();
    Json json = is_whole ? parse_json(result.document) : Json();
    if (!is_whole) {
        Verdict verdict =
            read_verdict(JsonValue::parse(result.document, "a stored result", "Rejudge it"));
        report::make_public(verdict, report::SecretTests::named);
        json = json_of(verdict);
    }
    json["problem_hash"] = result.problem_hash.empty() ? Json() : Json(result.problem_hash);
    json["graded_at"] = iso_time(result.graded_at);
    return json;
}

Json text_or_null(const std::string& text) {
    return text.empty() ? Json() : Json(text);
}

}  // namespace

Json iso_time(std::int64_t milliseconds) {
    if (milliseconds == 0) return {};
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z",
                       fmt::gmtime(static_cast<std::time_t>(milliseconds / 1000)),
                       milliseconds % 1000);
}

Json summary_json(const Summary& summary, const Backend& backend) {
    Json json{{"id", summary.id},
              {"status", summary.status},
              {"problem", text_or_null(summary.problem)},
              {"language", summary.language},
              {"author", summary.author},
              {"created_at", iso_time(summary.created_at)},
              {"verdict", text_or_null(summary.verdict)},
              {"score", json_number(summary.score)},
              {"max_score", json_number(summary.max_score)},
              {"time_ms", json_number(summary.time_ms)},
              {"memory_kib", json_number(summary.memory_kib)},
              {"started_at", iso_time(summary.started_at)},
              {"graded_at", iso_time(summary.graded_at)},
              {"rejudging", summary.is_rejudging},
              {"progress", nullptr}};
    if (summary.status == "running") {
        const Progress progress =
            backend.workers.progress_of(job_name({summary.id, summary.generation}));
        json["progress"] = {{"done", progress.done}, {"total", progress.total}};
    }
    return json;
}

Json whole_json(const Summary& summary, const Backend& backend) {
    Json current;
    Json history = Json::array();
    for (const StoredResult& result : backend.stores.submissions.results_of(summary)) {
        if (result.generation == summary.shown) {
            current = result_json(result, summary, backend);
        } else if (result.generation < summary.generation) {  // A later one has only just come.
            history.push_back(result_json(result, summary, backend));
        }
    }
    if (summary.shown != 0 && current.is_null())
        throw Denied(Denied::Reason::unknown, summary.id + " has just been deleted");
    Json json = summary_json(summary, backend);
    json["result"] = std::move(current);
    if (summary.kind == Kind::submission) json["history"] = std::move(history);
    if (const auto callback = backend.stores.callbacks.state_of(summary)) {
        json["callback"] = {{"url", callback->url},
                            {"status", callback->status},
                            {"attempts", callback->attempts},
                            {"error", text_or_null(callback->last_failure)}};
    }
    return json;
}

}  // namespace judge::service
