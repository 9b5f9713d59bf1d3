#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/number.hpp"
#include "service/api/requests.hpp"
#include "service/api/responses.hpp"
#include "service/storage/function_tests.hpp"

namespace judge::service {
namespace {

constexpr const char* submissions_path = "/v1/submissions/";

Summary require_submission(const Backend& backend, const std::string& id) {
    return require_job(backend, id, {Kind::submission});
}

Reply post_submission(const Call& call) {
    const JsonValue body = JsonValue::parse_exact(
        call.request.body, "the body",
        "Send a JSON object with 'language', 'source', and 'problem' or function tests");
    const std::optional<TaskType> task = body["problem"] ? std::nullopt : posted_task(body);
    const std::string problem = task ? inline_problem : problem_from(body["problem"], call);
    Json details;
    Post post = read_post(body, call, details);
    post.submission.problem = problem;
    const Strings of_tests =
        split_words("test_code function calls tests checker_args time_limit memory_limit");
    if (task) {
        post.submission.tests =
            function_tests_text(body, *task, post.submission.language, call.backend.languages,
                                call.backend.repository.overrides());
    }
    // A post must not choose the tests or the limits of one of the jury's problems.
    for (const std::string& key : of_tests) {
        if (!task && package::field(body, key))
            post.warnings.push_back(key + ": is ignored, since the post names a problem.");
    }
    warn_of_unknown_keys(body, {"problem"}, of_tests, post.warnings);
    return accept_post(std::move(post), details, submissions_path, call);
}

Reply get_submission(const Call& call) {
    return get_job(call, {Kind::submission});
}

Reply get_source(const Call& call) {
    SubmissionStore& store = call.backend.stores.submissions;
    const Summary summary = require_submission(call.backend, call.part);
    const std::string stored = store.details_of(summary.number);
    const Json details = stored.empty() ? Json::object() : parse_json(stored);
    const auto source = store.source(summary.source_hash);
    if (!source) throw Denied(Denied::Reason::unknown, summary.id + " has just been deleted");
    const bool has_source = details.contains("filename") || !details.contains("files");
    Json json{{"id", summary.id},
              {"language", summary.language},
              {"source", has_source ? Json(*source) : Json()}};
    json.update(details);
    return json_reply(200, json);
}

Reply list_submissions(const Call& call) {
    const Request& request = call.request;
    Filter filter = filter_from(request.query, {"limit", "cursor"});
    const std::size_t count = page_size_of(request);
    filter.count = static_cast<std::int64_t>(count) + 1;
    filter.before = static_cast<std::int64_t>(
        require_number(request.parameter("cursor").value_or("1e18"), 0, 1e18, "cursor"));
    std::vector<Summary> page = call.backend.stores.submissions.list(filter);
    const Json next = page.size() > count ? Json(std::to_string(page[count - 1].number)) : Json();
    page.resize(std::min(page.size(), count));
    Json items = Json::array();
    for (const Summary& summary : page) items.push_back(summary_json(summary, call.backend));
    return json_reply(200, {{"submissions", std::move(items)}, {"next", next}});
}

Reply rejudge_one(const Call& call) {
    call.backend.job_queue.rejudge(require_submission(call.backend, call.part));
    return accepted(submissions_path, call.part);
}

// Without its problem, a submission's verdict could only turn into a judge error.
Json rejudge_where_offered(const Filter& filter, const Backend& backend) {
    std::set<std::string> offered{inline_problem};
    for (const std::string& id : backend.repository.ids()) offered.insert(to_lower(id));
    std::set<std::string> gone;
    const auto is_offered = [&](const std::string& problem) {
        if (offered.contains(to_lower(problem))) return true;
        gone.insert(problem);
        return false;
    };
    Json reply{{"count", backend.job_queue.rejudge_all(filter, is_offered)}};
    for (const std::string& problem : gone)
        reply["warnings"].push_back(problem +
                                    ": is no longer a problem here, so it is not rejudged.");
    return reply;
}

// A filter that was passed over would widen the rejudging, so every one must be understood.
Reply rejudge_by_filter(const Call& call) {
    std::map<std::string, std::string> given = call.request.query;
    if (split_words(replace_all(call.request.query_text, "&", " ")).size() != given.size())
        throw InputError("the query", "has a filter twice", "Rejudge for one value at a time");
    if (!trim(call.request.body).empty()) {
        const JsonValue body =
            JsonValue::parse_exact(call.request.body, "the body",
                                   R"(Send the filters as in {"problem": "a", "verdict": "WA"})");
        for (const std::string& key : body.required().keys()) {
            const JsonValue value = body[key].required();
            if (!given.emplace(key, value.is_number() ? value.str() : value.text()).second)
                value.with_remedy("Give it once").fail("is also in the query");
        }
    }
    const Filter filter = filter_from(given, {});
    if (filter.text == "")
        throw InputError("search", "is empty", "Leave it out to rejudge everything");
    return json_reply(202, rejudge_where_offered(filter, call.backend));
}

Reply cancel_rejudgings(const Call& call) {
    if (!call.request.query.empty())
        throw InputError("the query", "this route takes no filters",
                         "Leave them out to cancel all");
    return json_reply(200, {{"count", call.backend.job_queue.cancel_rejudgings()}});
}

Reply cancel_submission(const Call& call) {
    const Summary summary = require_submission(call.backend, call.part);
    if (summary.is_done()) throw Denied(Denied::Reason::conflict, summary.id + " is done already");
    call.backend.job_queue.cancel(summary);
    return json_reply(200, whole_json(require_submission(call.backend, call.part), call.backend));
}

Reply delete_submission(const Call& call) {
    return delete_job(call, {Kind::submission});
}

}  // namespace

Routes submission_routes(const Backend& backend) {
    return bind_routes(backend, Access::client,
                       {{"POST", "/v1/submissions", post_submission, most_post_bytes},
                        {"GET", "/v1/submissions", list_submissions, {}, Workload::search},
                        {"GET", "/v1/submissions/*", get_submission},
                        {"DELETE", "/v1/submissions/*", delete_submission},
                        {"GET", "/v1/submissions/*/source", get_source},
                        {"POST", "/v1/submissions/*/rejudge", rejudge_one, kib},
                        {"POST", "/v1/submissions/*/cancel", cancel_submission, kib},
                        {"POST", "/v1/rejudge", rejudge_by_filter, 16 * kib, Workload::search},
                        {"DELETE", "/v1/rejudge", cancel_rejudgings, {}, Workload::search}});
}

}  // namespace judge::service
