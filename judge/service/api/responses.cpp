#include "service/api/responses.hpp"

#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "model/json.hpp"
#include "model/result_reading.hpp"

namespace judge::service {
namespace {

std::string iso_time(std::int64_t milliseconds) {
    return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z",
                       fmt::gmtime(static_cast<std::time_t>(milliseconds / 1000)),
                       milliseconds % 1000);
}

// A judge error's message is ours up to the end of the phrase that names a program of the jury's.
std::string without_programs_words(std::string_view message) {
    message = first_line(message);
    std::size_t end = message.size();
    for (const char* program :
         {"the checker ", "the interactor ", "the grader ", "the generator ", "solver "})
        end = std::min(end, message.find(": ", message.find(program)));
    return std::string(message.substr(0, end));
}

// A checker's message quotes the answer and the output, which may echo the input. The messages of
// the other failures are our own.
void hide_secret_contents(Verdict& verdict) {
    if (verdict.status == Status::je) verdict.message = without_programs_words(verdict.message);
    // They name the jury's files, and a solver's name can give its method away.
    verdict.warnings.clear();
    for (TestResult& test : verdict.tests) {
        if (test.sample) continue;
        const bool is_cause = verdict.message.starts_with(test.name + ": ");
        if (test.status == Status::ac) test.message.clear();
        if (test.status == Status::wa) test.message = "wrong answer";
        if (test.status == Status::je) test.message = without_programs_words(test.message);
        if (is_cause) verdict.message = test.name + ": " + test.reason();
        test.metrics.clear();
        test.image.clear();
        test.excerpts.reset();
    }
}

Json result_json(const StoredResult& result, bool show_secret_tests) {
    Json json = show_secret_tests ? parse_json(result.document) : Json();
    if (!show_secret_tests) {
        Verdict verdict =
            read_verdict(JsonValue::parse(result.document, "a stored result", "Rejudge it"));
        hide_secret_contents(verdict);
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
