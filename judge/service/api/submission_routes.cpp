#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/number.hpp"
#include "model/json.hpp"
#include "model/json_value.hpp"
#include "service/api/responses.hpp"
#include "service/api/routes.hpp"
#include "service/storage/function_tests.hpp"

namespace judge::service {
namespace {

constexpr std::uint64_t most_post_bytes = 4 * mib;
constexpr std::size_t longest_label_bytes = 256;
constexpr double longest_wait_seconds = 60;

std::string label_from(const JsonValue& value) {
    std::string label = value.is_number() ? value.str() : value.text();
    if (label.size() > longest_label_bytes) value.fail("is longer than 256 bytes");
    return label;
}

std::string language_from(const JsonValue& value, const Backend& backend) {
    std::string code = backend.languages.find(label_from(value.required())).code;
    if (!backend.installed_languages || has(*backend.installed_languages, code)) return code;
    throw InputError("'" + code + "'", "is not installed on this server",
                     "Use one of: " + join(*backend.installed_languages, ", "));
}

// A retry gets its id even if the problem has since been removed.
std::string problem_from(const JsonValue& value, const Request& request, const Backend& backend) {
    const std::string given = label_from(value.required());
    const auto earlier = backend.submission_store.find_by_key(request.header("idempotency-key"));
    return earlier && to_lower(earlier->problem) == to_lower(given)
               ? earlier->problem
               : backend.repository.require(given);
}

Reply accepted(const std::string& id, const Strings& warnings = {}) {
    Json body{{"id", id}};
    if (!warnings.empty()) body["warnings"] = warnings;
    Reply reply = json_reply(202, body);
    reply.headers["Location"] = "/v1/submissions/" + id;
    return reply;
}

// A post must not choose the tests of one of the jury's problems.
Strings warnings_of_ignored_tests(const JsonValue& body) {
    Strings warnings;
    for (const std::string key : {"test_code", "calls", "tests"}) {
        if (body["problem"] && package::field(body, key))
            warnings.push_back(key + ": is ignored, since the post names a problem.");
    }
    return warnings;
}

Reply post(const Request& request, const Backend& backend) {
    const JsonValue body = JsonValue::parse_exact(
        request.body, "the body",
        "Send a JSON object with 'language', 'source', and 'problem' or function tests");
    const std::optional<TaskType> task = body["problem"] ? std::nullopt : posted_task(body);
    NewSubmission submission{
        .problem = task ? inline_problem : problem_from(body["problem"], request, backend),
        .language = language_from(body["language"], backend),
        .author = label_from(body["author"]),
        .source = body["source"].required().text(),
        .idempotency_key = request.header("idempotency-key")};
    if (task) {
        submission.tests = function_tests_text(body, *task, submission.language, backend.languages,
                                               backend.repository.overrides());
    }
    if (submission.idempotency_key.size() > longest_label_bytes)
        throw InputError("Idempotency-Key", "is longer than 256 bytes",
                         "Use a shorter one, such as a UUID");
    return accepted(backend.job_queue.submit(submission), warnings_of_ignored_tests(body));
}

std::optional<std::string> parameter(const Request& request, const std::string& name) {
    const auto found = request.query.find(name);
    return found == request.query.end() ? std::nullopt : std::optional(found->second);
}

Reply get(const Request& request, const std::string& id, const Backend& backend) {
    const std::string wait = parameter(request, "wait").value_or("0");
    const auto seconds = parse_number(wait);
    if (!seconds)
        throw InputError("wait", "'" + shorten(wait, 40) + "' is not a number", "Give seconds");
    const Summary summary = backend.job_queue.wait_for(
        id, from_seconds(std::clamp(*seconds, 0.0, longest_wait_seconds)), request.client_has_gone);
    return json_reply(200, submission_json(summary, backend.submission_store.results_of(summary),
                                           backend.show_secret_tests));
}

std::optional<std::string> choice(const Request& request, const std::string& name,
                                  const Strings& choices) {
    const auto given = parameter(request, name);
    if (!given) return std::nullopt;
    for (const std::string& one : choices) {
        if (to_lower(one) == to_lower(*given)) return one;
    }
    throw InputError(name, "'" + shorten(*given, 40) + "' is unknown",
                     "Use one of: " + join(choices, ", "));
}

Filter filter_from(const Request& request) {
    constexpr double longest_page = 1000;
    const Strings known = split_words("problem author language status verdict limit cursor");
    for (const auto& [name, value] : request.query) {
        if (!has(known, name))
            throw InputError("'" + shorten(name, 40) + "'", "unknown parameter",
                             "Use any of: " + join(known, ", "));
    }
    Strings verdicts;
    for (const Status status : submission_statuses) verdicts.emplace_back(name_of(status));
    const double limit =
        require_number(parameter(request, "limit").value_or("100"), 1, 1e18, "limit");
    return {.before = static_cast<std::int64_t>(
                require_number(parameter(request, "cursor").value_or("1e18"), 0, 1e18, "cursor")),
            .problem = parameter(request, "problem"),
            .author = parameter(request, "author"),
            .language = parameter(request, "language"),
            .status = choice(request, "status", {"queued", "running", "done"}),
            .verdict = choice(request, "verdict", verdicts),
            .count = static_cast<std::int64_t>(std::min(limit, longest_page))};
}

Reply list(const Request& request, const Backend& backend) {
    Filter filter = filter_from(request);
    const auto count = static_cast<std::size_t>(filter.count++);
    std::vector<Summary> page = backend.submission_store.list(filter);
    const Json next = page.size() > count ? Json(std::to_string(page[count - 1].number)) : Json();
    page.resize(std::min(page.size(), count));
    Json items = Json::array();
    for (const Summary& summary : page) items.push_back(summary_json(summary));
    return json_reply(200, {{"submissions", std::move(items)}, {"next", next}});
}

}  // namespace

Routes submission_routes(const Backend& backend) {
    return {{"POST", "/v1/submissions", Access::client,
             [&backend](const Request& request, const std::string& /*part*/) {
                 return post(request, backend);
             },
             most_post_bytes},
            {"GET", "/v1/submissions", Access::client,
             [&backend](const Request& request, const std::string& /*part*/) {
                 return list(request, backend);
             }},
            {"GET", "/v1/submissions/*", Access::client,
             [&backend](const Request& request, const std::string& id) {
                 return get(request, id, backend);
             }},
            {"POST", "/v1/submissions/*/rejudge", Access::client,
             [&backend](const Request& /*request*/, const std::string& id) {
                 backend.job_queue.rejudge(id);
                 return accepted(id);
             },
             kib}};
}

}  // namespace judge::service
