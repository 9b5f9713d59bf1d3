#include "model/result_reading.hpp"

#include <functional>

#include "base/encoding.hpp"
#include "model/excerpts_json.hpp"

namespace judge {
namespace {

void check_schema(const JsonValue& document) {
    const JsonValue schema = document["schema"].required();
    if (schema.number() > schema_version) schema.fail("is from a later version of the judge");
}

// The file may have been edited, and what it holds goes to terminals.
std::string text_of(const JsonValue& value) {
    return escape_text(value.text());
}

Duration time_of(const JsonValue& milliseconds) {
    return from_seconds(milliseconds.amount() / 1000);
}

std::uint64_t bytes_of(const JsonValue& size_in_kib) {
    return size_in_kib.count() * kib;
}

std::optional<int> code_of(const JsonValue& value) {
    if (!value) return std::nullopt;
    return static_cast<int>(std::min(value.amount(), 255.0));
}

// Any other address would make a page fetch something.
std::string image_of(const JsonValue& value) {
    const std::string url = value.text();
    return url.starts_with("data:image/") ? escape_line(url) : "";
}

// The first release wrote no `public_message`. Its `message` was its own unless a checker had
// spoken or something had gone wrong.
Message read_message(const JsonValue& json, bool may_quote_the_jury) {
    const std::string all = text_of(json["message"]);
    if (!json["public_message"]) return may_quote_the_jury ? for_jury(all) : for_anyone(all);
    const std::string shown = text_of(json["public_message"]);
    return {all, shown, shown};
}

// The first release named the test only at the start of the message.
std::optional<std::size_t> find_deciding_test(const JsonValue& document, const Verdict& verdict) {
    if (const JsonValue stated = document["deciding_test"]) {
        const std::size_t index = stated.count();
        if (index >= verdict.tests.size()) stated.fail("is not the index of a test");
        return index;
    }
    if (document["public_message"]) return std::nullopt;
    for (std::size_t index = 0; index < verdict.tests.size(); ++index) {
        const TestResult& test = verdict.tests[index];
        if (test.has_failed() && verdict.message.jury.starts_with(test.name + ": ")) return index;
    }
    return std::nullopt;
}

TestResult read_test(const JsonValue& json) {
    const Status status = status_of(json["verdict"]);
    const bool was_checked = status == Status::ac || status == Status::wa || status == Status::je;
    TestResult test{{.status = status,
                     .message = read_message(json, was_checked),
                     .score = json["score"].number(),
                     .image = image_of(json["image"]),
                     .team_message = text_of(json["team_message"]),
                     .team_image = image_of(json["team_image"])}};
    if (!json["metrics"].keys().empty()) test.metrics = json["metrics"].str();
    test.name = json["name"].line();
    test.sample = json["sample"].flag().value_or(test.name.starts_with("sample/"));
    test.full_feedback = json["full_feedback"].flag().value_or(test.sample);
    test.time = time_of(json["time_ms"]);
    test.wall_time = time_of(json["wall_ms"]);
    test.memory_bytes = bytes_of(json["memory_kib"]);
    test.exit_code = code_of(json["exit_code"]);
    test.signal = code_of(json["signal"]);
    test.cached = json["cached"].flag();
    test.warm_start = json["warm_start"].flag().value_or(false);
    test.attempts = code_of(json["attempts"]).value_or(1);
    test.public_dialogue = json["public_dialogue"].flag().value_or(false);
    test.max_score = json["max_score"].number();
    if (const JsonValue excerpts = json["excerpts"]) test.excerpts = read_excerpts(excerpts);
    if (const JsonValue crash = json["crash"]) test.crash = read_crash(crash);
    return test;
}

GroupResult read_group(const JsonValue& json) {
    GroupResult group{json["name"].line(), status_of(json["verdict"]), json["score"].number(),
                      json["max_score"].number()};
    if (json["time_ms"]) group.time = time_of(json["time_ms"]);
    if (json["wall_ms"]) group.wall_time = time_of(json["wall_ms"]);
    return group;
}

Finding read_finding(const JsonValue& json) {
    return {json["severity"].text() == "warning" ? Severity::warning : Severity::error,
            json["code"].line(),
            json["subject"].line(),
            json["file"].line(),
            text_of(json["message"]),
            json["witness"] ? std::optional(read_witness(json["witness"])) : std::nullopt};
}

Unchecked read_unchecked(const JsonValue& json) {
    if (!json) return {};
    return {json["tests"].count(), json["verdict"].flag().value_or(false),
            json["score"].flag().value_or(false), json["margin"].flag().value_or(false)};
}

SolverResult read_solver(const JsonValue& json) {
    return {json[json["solver"] ? "solver" : "submission"].line(), json["expected"].line(),
            json["as_expected"].flag().value_or(true), read_verdict(json),
            read_unchecked(json["not_checked"])};
}

Change read_change(const JsonValue& json) {
    return {json["solver"].line(), json["before"].line(), json["after"].line()};
}

std::optional<SolverTime> read_solver_time(const JsonValue& json) {
    if (!json) return std::nullopt;
    return SolverTime{json["solver"].line(), time_of(json["time_ms"]),
                      json["stopped"].flag().value_or(false)};
}

TimeRange read_time_range(const JsonValue& report) {
    const JsonValue json = report["time_range"];
    TimeRange range{read_solver_time(json["slowest_accepted"]),
                    read_solver_time(json["fastest_too_slow"])};
    if (const JsonValue limit = report["recommended_limit"]) {
        range.recommended = {
            time_of(limit["time_ms"]),
            {limit["accepted_margin"].amount(), limit["too_slow_margin"].amount()}};
    }
    return range;
}

template <typename Read>
auto read_each(const JsonValue& list, Read read) {
    std::vector<std::invoke_result_t<Read, const JsonValue&>> items;
    for (const JsonValue& item : list.items()) items.push_back(std::invoke(read, item));
    return items;
}

ProblemReport read_problem_report(const JsonValue& json) {
    return {.problem = json["problem"].required().line(),
            .path = json["path"].line(),
            .ok = json["ok"].flag().value_or(false),
            .findings = read_each(json["findings"], read_finding),
            .solvers = read_each(json["submissions"], read_solver),
            .time_range = read_time_range(json),
            .changes = read_each(json["changes"], read_change),
            .lost_tests = read_each(json["lost_tests"], &JsonValue::line),
            .lost_solvers = read_each(json["lost_solvers"], &JsonValue::line),
            .strength =
                json["strength"] ? std::optional(read_strength(json["strength"])) : std::nullopt,
            .quick = json["quick"].flag().value_or(false)};
}

}  // namespace

Status status_of(const JsonValue& value) {
    const std::string name = value.required().text();
    for (const Status status : submission_statuses) {
        if (name == name_of(status)) return status;
    }
    if (name != name_of(Status::skip)) value.fail("is not a verdict");
    return Status::skip;
}

Submission read_submission(const JsonValue& document) {
    check_schema(document);
    const auto label_of = [](const JsonValue& value) {
        return value.is_number() ? value.str() : value.line();
    };
    Submission submission{.id = label_of(document["id"]),
                          .author = label_of(document["author"]),
                          .error = text_of(document["error"]),
                          .tags = {.author_id = label_of(document["author_id"]),
                                   .late = document["late"].flag().value_or(false),
                                   .task_id = label_of(document["task_id"])}};
    if (submission.error.empty()) {
        submission.verdict = read_verdict(document);
    } else {
        submission.verdict.problem = document["problem"].line();
    }
    return submission;
}

bool is_service_reply(const JsonValue& document) {
    return !document["schema"] && document["id"] && document["status"];
}

Submission read_service_reply(const JsonValue& reply) {
    Submission submission{.id = reply["id"].line(), .author = reply["author"].line()};
    Verdict& verdict = submission.verdict;
    if (const JsonValue result = reply["result"]) {
        verdict = read_verdict(result);
        return submission;
    }
    verdict = {.problem = reply["problem"].line(),
               .language = reply["language"].line(),
               .status = status_of(reply["verdict"]),
               .score = reply["score"].number(),
               .max_score = reply["max_score"].number()};
    verdict.compile.ok = verdict.status != Status::ce && verdict.status != Status::je;
    verdict.totals = {time_of(reply["time_ms"]), bytes_of(reply["memory_kib"])};
    verdict.warnings = {
        "the service's list has no tests. Ask it for /v1/submissions/ID to report on those."};
    return submission;
}

Verdict read_verdict(const JsonValue& document) {
    check_schema(document);
    const JsonValue limits = document["limits"];
    const JsonValue compile = document["compile"];
    const Status status = status_of(document["verdict"]);
    Verdict verdict{.problem = document["problem"].line(),
                    .submission = document["submission"].line(),
                    .language = document["language"].line(),
                    .status = status,
                    .message = read_message(document, status != Status::ce),
                    .score = document["score"].number(),
                    .max_score = document["max_score"].number(),
                    .lower_is_better = document["lower_is_better"].flag().value_or(false),
                    .limits = {.time = time_of(limits["time_ms"]),
                               .memory_bytes = bytes_of(limits["memory_kib"]),
                               .output_bytes = bytes_of(limits["output_kib"]),
                               .time_is_derived = limits["time_derived"].flag().value_or(false)},
                    .isolation = {document["isolation"]["sandbox"].line(),
                                  document["isolation"]["resources"].line()},
                    .compile = {.ok = compile["ok"].flag().value_or(true),
                                .cached = compile["cached"].flag().value_or(false),
                                .time = time_of(compile["time_ms"]),
                                .output = text_of(compile["output"])},
                    .groups = read_each(document["groups"], read_group),
                    .tests = read_each(document["tests"], read_test),
                    .warnings = read_each(document["warnings"], &JsonValue::line),
                    .entry_point = document["entry_point"].line(),
                    .debug = document["debug"].flag().value_or(false),
                    .warm_start = document["warm_start"].flag().value_or(false),
                    .sources = read_sources(document),
                    .borrows_code = document["borrows_code"].flag().value_or(false)};
    if (const JsonValue left_out = document["tests_left_out"])
        verdict.tests_left_out = left_out.count();
    verdict.deciding_test = find_deciding_test(document, verdict);
    return verdict;
}

Verification read_verification(const JsonValue& document) {
    check_schema(document);
    return read_each(document["problems"].required(), read_problem_report);
}

}  // namespace judge
