#include "service/judge0/routes.hpp"

#include <nlohmann/json.hpp>

namespace judge::service::judge0 {
namespace {

// Rails passes over doubled and final slashes, and takes `.json` for a format.
std::string as_rails_reads(const std::string& path) {
    Strings parts = split(path, '/');
    std::erase(parts, "");
    std::string clean = "/" + join(parts, "/");
    if (clean.ends_with(".json")) clean.resize(clean.rfind('.'));
    return clean;
}

bool shows_token(const Request& request, const std::string& name, const std::string& token) {
    return !token.empty() && (is_same_token(request.header(to_lower(name)), token) ||
                              is_same_token(request.parameter(name).value_or(""), token));
}

// Judge0 keeps these for a second token, and forbids them if none is set.
bool needs_authorization(const Route& route) {
    return route.method == "DELETE" || route.pattern == "/authorize" ||
           (route.method == "GET" && route.pattern == "/submissions");
}

// A token is never sent unasked, as a cookie is, so any site's page may be let in.
void finish_reply(Reply& reply) {
    if (reply.status == 404) reply = json_reply(404, {{"status", 404}, {"error", "Not Found"}});
    if (reply.status == 429) reply = judge0_error(503, "queue is full");
    reply.headers["Access-Control-Allow-Origin"] = "*";
}

Admission answer_at_once(Reply reply) {
    finish_reply(reply);
    return answered_with(std::move(reply));
}

Reply preflight(const Request& request, const RouteMatch& match) {
    return {.status = 200,
            .headers = {
                {"Access-Control-Allow-Methods", match.methods()},
                {"Access-Control-Allow-Headers", request.header("access-control-request-headers")},
                {"Access-Control-Max-Age", "7200"}}};
}

}  // namespace

Reply judge0_error(int status, const std::string& message) {
    return json_reply(status, {{"error", message}});
}

Handler in_front_of(Handler others, const Backend& backend, const Tokens& tokens) {
    Routes routes = judge0::submission_routes(backend);
    std::ranges::move(judge0::information_routes(backend), std::back_inserter(routes));
    return [others = std::move(others), routes = std::move(routes),
            tokens](const Request& request) {
        const RouteMatch match = find_route(routes, request.method, as_rails_reads(request.path));
        if (match.on_path.empty()) return others(request);
        if (auto refused = refuse_other_sites(request, tokens)) return *refused;
        if (request.method == "OPTIONS") return answer_at_once(preflight(request, match));
        if (match.route == nullptr) return answer_at_once({404});
        if (!has_bearer_token(request, tokens.client) &&
            !shows_token(request, "X-Auth-Token", tokens.client))
            return answer_at_once({401});
        if (needs_authorization(*match.route) &&
            !shows_token(request, "X-Auth-User", tokens.client))
            return answer_at_once({403});
        return admit_to(match, finish_reply);
    };
}

}  // namespace judge::service::judge0
