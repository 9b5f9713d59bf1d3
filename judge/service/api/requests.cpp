#include "service/api/requests.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/number.hpp"
#include "package/inline_tests.hpp"
#include "service/api/posted_details.hpp"
#include "service/api/responses.hpp"

namespace judge::service {
namespace {

constexpr std::size_t longest_label_bytes = 256;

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

void read_callback(const JsonValue& value, const AllowList& allowed, Post& post) {
    if (!value || (value.is_text() && value.text().empty())) return;
    if (allowed.empty()) {
        post.warnings.emplace_back(
            "callback_url: is ignored, since the server was started without --allow-callback.");
        return;
    }
    const auto url = allowed.admit(value.text());
    if (!url) {
        value
            .with_remedy("Use an address below one that the server was given with --allow-callback")
            .fail("is not allowed");
    }
    post.submission.callback = {value.text(), url->origin()};
}

std::optional<std::string> choice(const std::optional<std::string>& given, const std::string& name,
                                  const Strings& choices) {
    if (!given) return std::nullopt;
    for (const std::string& one : choices) {
        if (to_lower(one) == to_lower(*given)) return one;
    }
    throw InputError(name, "'" + shorten(*given, 40) + "' is unknown",
                     "Use one of: " + join(choices, ", "));
}

}  // namespace

Post read_post(const JsonValue& body, const Call& call, Json& details) {
    Post post{{.language = language_from(body["language"], call.backend),
               .author = label_from(body["author"]),
               .idempotency_key = call.request.header("idempotency-key")}};
    if (post.submission.idempotency_key.size() > longest_label_bytes)
        throw InputError("Idempotency-Key", "is longer than 256 bytes",
                         "Use a shorter one, such as a UUID");
    post.submission.source = read_posted_program(body, post.submission.language,
                                                 call.backend.languages, details, post.warnings);
    read_callback(body["callback_url"], call.backend.allowed_callbacks, post);
    return post;
}

// A retry gets its id even if the problem has since been removed.
std::string problem_from(const JsonValue& value, const Call& call) {
    const std::string given = label_from(value.required());
    const auto earlier =
        call.backend.stores.submissions.find_by_key(call.request.header("idempotency-key"));
    return earlier && to_lower(earlier->problem) == to_lower(given)
               ? earlier->problem
               : call.backend.repository.require(given);
}

void warn_of_unknown_keys(const JsonValue& body, const Strings& known,
                          const Strings& in_any_spelling, Strings& warnings) {
    constexpr std::size_t most_named = 20;
    Strings all = split_words("language source author filename files entry_point callback_url");
    append(all, known);
    Strings unknown = body.keys();
    std::erase_if(unknown, [&](const std::string& key) {
        return has(all, key) ||
               std::ranges::any_of(in_any_spelling, [&key](const std::string& name) {
                   return package::is_spelling_of(key, name);
               });
    });
    append(all, in_any_spelling);
    for (std::size_t index = 0; index < std::min(unknown.size(), most_named); ++index) {
        const std::string key = escape_line(shorten(unknown[index], 60));
        warnings.emplace_back(
            trim(key + ": is unknown here, so it is ignored. " + suggest(key, all, "")));
    }
    if (unknown.size() > most_named)
        warnings.push_back(std::to_string(unknown.size() - most_named) + " more keys are ignored.");
}

Reply accepted(const std::string& collection, const std::string& id, const Strings& warnings) {
    Json body{{"id", id}};
    if (!warnings.empty()) body["warnings"] = warnings;
    Reply reply = json_reply(202, body);
    reply.headers["Location"] = collection + id;
    return reply;
}

Reply accept_post(Post post, const Json& details, const std::string& collection, const Call& call) {
    if (!details.empty()) post.submission.details = dump(details);
    return accepted(collection, call.backend.job_queue.submit(post.submission), post.warnings);
}

Summary require_job(const Backend& backend, const std::string& id, const std::vector<Kind>& kinds) {
    const auto summary = backend.stores.submissions.find(id);
    if (summary && std::ranges::count(kinds, summary->kind) > 0) return *summary;
    throw Denied(Denied::Reason::unknown,
                 "no " + kind_name(kinds.front()) + " has the id '" + shorten(id, 100) + "'");
}

Duration patience_of(const Request& request, Duration otherwise) {
    constexpr double longest_wait_seconds = 60;
    const auto wait = request.parameter("wait");
    if (!wait) return otherwise;
    if (const auto seconds = parse_number(*wait))
        return from_seconds(std::clamp(*seconds, 0.0, longest_wait_seconds));
    throw InputError("wait", "'" + shorten(*wait, 40) + "' is not a number", "Give seconds");
}

Reply when_done(const Backend& backend, const std::string& id, Duration patience,
                std::function<Reply()> reply) {
    if (patience <= Duration{}) return reply();
    return {.wait = std::make_shared<const Wait>(
                Wait{patience, std::bind_front(&JobQueue::watch, &backend.job_queue, id),
                     std::move(reply)})};
}

Reply get_job(const Call& call, const std::vector<Kind>& kinds) {
    const Duration patience = patience_of(call.request);
    require_job(call.backend, call.part, kinds);
    return when_done(
        call.backend, call.part, patience, [&backend = call.backend, id = call.part, kinds] {
            return json_reply(200, whole_json(require_job(backend, id, kinds), backend));
        });
}

Reply delete_job(const Call& call, const std::vector<Kind>& kinds) {
    call.backend.job_queue.remove(require_job(call.backend, call.part, kinds).id);
    return {204};
}

std::size_t page_size_of(const Request& request) {
    constexpr double longest_page = 1000;
    const double size =
        require_number(request.parameter("limit").value_or("100"), 1, 1e18, "limit");
    return static_cast<std::size_t>(std::min(size, longest_page));
}

Filter filter_from(const std::map<std::string, std::string>& given, const Strings& others) {
    Strings known = split_words("problem author language status verdict id search");
    append(known, others);
    for (const auto& [name, value] : given) {
        if (!has(known, name))
            throw InputError("'" + shorten(name, 40) + "'", "unknown parameter",
                             "Use any of: " + join(known, ", "));
    }
    const auto value = [&given](const std::string& name) {
        return given.contains(name) ? std::optional(given.at(name)) : std::nullopt;
    };
    Strings verdicts;
    for (const Status status : submission_statuses) verdicts.emplace_back(name_of(status));
    return {.problem = value("problem"),
            .author = value("author"),
            .language = value("language"),
            .status = choice(value("status"), "status", {"queued", "running", "done"}),
            .verdict = choice(value("verdict"), "verdict", verdicts),
            .id = value("id"),
            .text = value("search")};
}

}  // namespace judge::service
