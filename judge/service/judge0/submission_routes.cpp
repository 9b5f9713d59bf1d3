#include <algorithm>
#include <nlohmann/json.hpp>

#include "service/api/requests.hpp"
#include "service/judge0/attributes.hpp"
#include "service/judge0/documents.hpp"
#include "service/judge0/outcome.hpp"
#include "service/judge0/routes.hpp"

namespace judge::service::judge0 {
namespace {

constexpr std::uint64_t most_body_bytes = 32 * mib;
// Twenty runs at the longest limit take less.
constexpr Duration longest_wait = std::chrono::minutes(10);

/// Judge0's 400, whose words clients see.
class BadRequest : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::string not_utf8_message(const char* whose) {
    return std::string("some attributes for ") + whose +
           " cannot be converted to UTF-8, use base64_encoded=true query parameter";
}

Reply or_bad_request(const char* whose, const std::function<Reply()>& answer) try {
    return answer();
} catch (const BadRequest& error) {
    return judge0_error(400, error.what());
} catch (const NotUtf8&) {
    return judge0_error(400, not_utf8_message(whose));
}

template <Reply (*Handle)(const Call&)>
Reply of_one(const Call& call) {
    return or_bad_request("this submission", [&call] { return Handle(call); });
}

template <Reply (*Handle)(const Call&)>
Reply of_several(const Call& call) {
    return or_bad_request("one or more submissions", [&call] { return Handle(call); });
}

// To Rails, the body and the query are one set of parameters, and the query wins.
Json parameters_of(const Request& request) {
    const std::string type = to_lower(request.header("content-type"));
    const std::string_view body = trim(request.body);
    if (type.starts_with("multipart/"))
        throw BadRequest("send JSON or a URL-encoded form, not multipart");
    Json parameters = Json::object();
    if (!body.empty() && (type.find("json") != std::string::npos || body.starts_with('{'))) {
        const JsonValue parsed = JsonValue::parse(body, "the body", "Send a JSON object");
        if (parsed.is_object()) parameters = parse_json(body);
    } else if (!body.empty()) {
        constexpr std::ptrdiff_t most_pairs = 1000;
        if (std::ranges::count(body, '&') > most_pairs)
            throw BadRequest("the form has too many parameters");
        parameters = parse_query(body);
    }
    for (const auto& [name, value] : request.query) parameters[name] = value;
    return parameters;
}

std::string text_in(const Json& parameters, const char* name) {
    const auto found = parameters.find(name);
    return found != parameters.end() && found->is_string() ? found->get<std::string>() : "";
}

Shape shape_from(const Json& parameters) {
    Strings invalid;
    Shape shape{fields_in(text_in(parameters, "fields"), invalid),
                text_in(parameters, "base64_encoded") == "true"};
    if (!invalid.empty()) throw BadRequest("invalid fields: [" + join(invalid, ", ") + "]");
    return shape;
}

Offer offer_of(const Backend& backend) {
    Offer offer{{}, backend.allowed_callbacks};
    for (const auto& [code, version] : offered_languages(backend)) offer.languages.push_back(code);
    return offer;
}

void require_batch_size(std::size_t size) {
    if (size == 0) throw BadRequest("there should be at least one submission in a batch");
    if (size > most_in_a_batch)
        throw BadRequest("number of submissions in a batch should be less than or equal to " +
                         std::to_string(most_in_a_batch));
}

Summary require_token(const Backend& backend, const std::string& token) {
    return require_job(backend, token, {Kind::judge0});
}

Reply create(const Call& call) {
    const Json parameters = parameters_of(call.request);
    const Shape shape = shape_from(parameters);
    Json errors;
    const auto submission =
        read_submission(parameters, shape.is_base64, offer_of(call.backend), errors);
    if (!submission) return json_reply(422, errors);
    const std::string token = call.backend.job_queue.submit_all({&*submission, 1}).front();
    if (text_in(parameters, "wait") != "true") return json_reply(201, {{"token", token}});
    return when_done(call.backend, token, longest_wait, [&backend = call.backend, token, shape] {
        try {
            return json_reply(201, submission_json(require_token(backend, token), shape, backend));
        } catch (const NotUtf8&) {
            return json_reply(201,
                              {{"error", not_utf8_message("this submission")}, {"token", token}});
        }
    });
}

Reply create_batch(const Call& call) {
    Json parameters = parameters_of(call.request);
    const bool is_base64 = text_in(parameters, "base64_encoded") == "true";
    const Json& given = parameters["submissions"];
    require_batch_size(given.is_array() ? given.size() : 0);
    const Offer offer = offer_of(call.backend);
    std::vector<NewSubmission> valid;
    Json answers = Json::array();
    for (const Json& one : given) {
        Json errors;
        auto submission = read_submission(one, is_base64, offer, errors);
        answers.push_back(submission ? Json{{"token", submission->id}} : errors);
        if (submission) valid.push_back(std::move(*submission));
    }
    call.backend.job_queue.submit_all(valid);
    return json_reply(valid.empty() ? 422 : 201, answers);
}

Reply show(const Call& call) {
    const Shape shape = shape_from(call.request.query);
    return json_reply(200,
                      submission_json(require_token(call.backend, call.part), shape, call.backend));
}

Reply show_batch(const Call& call) {
    const Shape shape = shape_from(call.request.query);
    const Request& request = call.request;
    const std::string listed = request.headers.contains("tokens")
                                   ? request.header("tokens")
                                   : request.parameter("tokens").value_or("");
    const Strings tokens = split(trim(listed), ',');
    require_batch_size(tokens.size());
    Json submissions = Json::array();
    for (const std::string& token : tokens) {
        const auto summary = call.backend.stores.submissions.find(token);
        submissions.push_back(summary && summary->kind == Kind::judge0
                                  ? submission_json(*summary, shape, call.backend)
                                  : Json());
    }
    return json_reply(200, {{"submissions", std::move(submissions)}});
}

std::int64_t whole_parameter(const Request& request, const std::string& name, double usual,
                             double least) {
    const auto given = request.parameter(name);
    const auto number = static_cast<std::int64_t>(
        std::clamp(given ? parse_number(*given).value_or(0) : usual, -1e9, 1e9));
    if (static_cast<double>(number) < least)
        throw BadRequest("invalid " + name + ": " + std::to_string(number));
    return number;
}

Reply list(const Call& call) {
    constexpr std::int64_t longest_page = 1000;
    constexpr std::uint64_t most_page_bytes = 128 * mib;
    std::uint64_t bytes = 0;
    const Shape shape = shape_from(call.request.query);
    const std::int64_t page = whole_parameter(call.request, "page", 1, 1);
    const std::int64_t size =
        std::min(whole_parameter(call.request, "per_page", 20, 0), longest_page);
    SubmissionStore& store = call.backend.stores.submissions;
    Json submissions = Json::array();
    for (const Summary& summary :
         store.list({.kind = Kind::judge0, .count = size, .skipped = (page - 1) * size})) {
        submissions.push_back(submission_json(summary, shape, call.backend));
        bytes += dump(submissions.back()).size();
        if (bytes > most_page_bytes)
            throw BadRequest("the page is too large; ask for fewer fields, or lower per_page");
    }
    const auto total = static_cast<std::int64_t>(store.counts().of("", Kind::judge0));
    const std::int64_t pages = total == 0 || size == 0 ? 1 : (total + size - 1) / size;
    return json_reply(200, {{"submissions", std::move(submissions)},
                            {"meta",
                             {{"current_page", page},
                              {"next_page", page < pages ? Json(page + 1) : Json()},
                              {"prev_page", page > 1 ? Json(page - 1) : Json()},
                              {"total_pages", pages},
                              {"total_count", total}}}});
}

Reply destroy(const Call& call) {
    const Shape shape{shape_from(call.request.query).fields, true};
    const Summary summary = require_token(call.backend, call.part);
    if (!summary.is_done()) {
        const StatusId status =
            summary.status == "queued" ? StatusId::in_queue : StatusId::processing;
        throw BadRequest("submission cannot be deleted because its status is " +
                         std::to_string(static_cast<int>(status)) + " (" + description_of(status) +
                         ")");
    }
    const Json json = submission_json(summary, shape, call.backend);
    call.backend.job_queue.remove(summary.id);
    return json_reply(200, json);
}

}  // namespace

Routes submission_routes(const Backend& backend) {
    return bind_routes(backend, Access::client,
                       {{"POST", "/submissions", of_one<create>, most_body_bytes},
                        {"GET", "/submissions", of_several<list>, {}, Workload::search},
                        {"POST", "/submissions/batch", of_several<create_batch>, most_body_bytes},
                        {"GET", "/submissions/batch", of_several<show_batch>},
                        {"GET", "/submissions/*", of_one<show>},
                        {"DELETE", "/submissions/*", of_one<destroy>}});
}

}  // namespace judge::service::judge0
