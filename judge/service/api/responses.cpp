#include "service/api/responses.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "model/json.hpp"
#include "model/result_reading.hpp"
#include "report/redaction.hpp"

namespace judge::service {
namespace {

std::string iso_time(std::int64_t milliseconds) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z",
                       fmt::gmtime(static_cast<std::time_t>(milliseconds / 1000)),
                       milliseconds % 1000);
}

Json result_json(const StoredResult& result, bool show_secret_tests) {
    Json json = show_secret_tests ? parse_json(result.document) : Json();
    if (!show_secret_tests) {
        Verdict verdict =
            read_verdict(JsonValue::parse(result.document, "a stored result", "Rejudge it"));
        report::make_public(verdict, report::SecretTests::named);
        json = json_of(verdict);
    }
    json["problem_hash"] = result.problem_hash.empty() ? Json() : Json(result.problem_hash);
    json["graded_at"] = iso_time(result.graded_at);
    return json;
}

}  // namespace

Json summary_json(const Summary& summary) {
    return {{"id", summary.id},
            {"status", summary.status},
            {"problem", summary.problem},
            {"language", summary.language},
            {"author", summary.author},
            {"created_at", iso_time(summary.created_at)},
            {"verdict", summary.verdict.empty() ? Json() : Json(summary.verdict)},
            {"score", json_number(summary.score)},
            {"max_score", json_number(summary.max_score)},
            {"time_ms", json_number(summary.time_ms)},
            {"memory_kib", json_number(summary.memory_kib)}};
}

Json submission_json(const Summary& summary, const std::vector<StoredResult>& results,
                     bool show_secret_tests) {
    // Function tests are no secret from the client that posted them.
    show_secret_tests = show_secret_tests || !summary.tests_hash.empty();
    Json current;
    Json history = Json::array();
    for (const StoredResult& result : results) {
        // A result may have come since the summary was read.
        if (result.generation == summary.generation && summary.status == "done")
            current = result_json(result, show_secret_tests);
        if (result.generation < summary.generation)
            history.push_back(result_json(result, show_secret_tests));
    }
    Json json = summary_json(summary);
    json["result"] = std::move(current);
    json["history"] = std::move(history);
    return json;
}

}  // namespace judge::service
