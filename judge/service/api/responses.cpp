#include "service/api/responses.hpp"

#include <fmt/chrono.h>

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

std::string result_json(const StoredResult& result, bool show_secret_tests) {
    std::string document = result.document;
    if (!show_secret_tests) {
        Verdict verdict = read_verdict(JsonValue::parse(document, "a stored result", "Rejudge it"));
        hide_secret_contents(verdict);
        document = to_json(verdict);
    }
    return JsonObject::extending(document)
        .json("problem_hash", result.problem_hash.empty() ? "null" : json_text(result.problem_hash))
        .text("graded_at", iso_time(result.graded_at))
        .str();
}

}  // namespace

JsonObject summary_json(const Summary& summary) {
    return JsonObject()
        .text("id", summary.id)
        .text("status", summary.status)
        .text("problem", summary.problem)
        .text("language", summary.language)
        .text("author", summary.author)
        .text("created_at", iso_time(summary.created_at))
        .json("verdict", summary.verdict.empty() ? "null" : json_text(summary.verdict))
        .number("score", summary.score)
        .number("max_score", summary.max_score)
        .number("time_ms", summary.time_ms)
        .number("memory_kib", summary.memory_kib);
}

std::string submission_json(const Summary& summary, const std::vector<StoredResult>& results,
                            bool show_secret_tests) {
    std::string current = "null";
    Strings history;
    for (const StoredResult& result : results) {
        // A result may have come since the summary was read.
        if (result.generation == summary.generation && summary.status == "done")
            current = result_json(result, show_secret_tests);
        if (result.generation < summary.generation)
            history.push_back(result_json(result, show_secret_tests));
    }
    return summary_json(summary).json("result", current).list("history", history).str();
}

}  // namespace judge::service
