#include "service/http/router.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/log.hpp"
#include "base/sqlite.hpp"
#include "service/denied.hpp"
#include "service/http/url.hpp"

namespace judge::service {
namespace {

// The part that `*` matched, or an empty text if the pattern has none.
std::optional<std::string> match_pattern(std::string_view pattern, std::string_view path) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos)
        return pattern == path ? std::optional<std::string>("") : std::nullopt;
    if (!path.starts_with(pattern.substr(0, star))) return std::nullopt;
    const std::size_t end = std::min(path.find('/', star), path.size());
    if (path.substr(end) != pattern.substr(star + 1)) return std::nullopt;
    return percent_decoded(std::string(path.substr(star, end - star)));
}

bool is_from_another_site(const Request& request) {
    const std::string origin = request.header("origin") + ":";
    const Strings own{":", "http://127.0.0.1:", "http://localhost:", "http://[::1]:"};
    const std::string host = request.header("host");
    const bool names_a_domain = !host.starts_with('[') && host.find('.') != std::string::npos &&
                                host.find_first_not_of("0123456789.:") != std::string::npos;
    return names_a_domain || std::ranges::none_of(own, [&origin](const std::string& start) {
               return origin.starts_with(start);
           });
}

int status_for(Denied::Reason reason) {
    switch (reason) {
        case Denied::Reason::unknown:
            return 404;
        case Denied::Reason::conflict:
            return 409;
        case Denied::Reason::queue_full:
            return 429;
        case Denied::Reason::stopping:
            break;
    }
    return 503;
}

Reply reply_or_error(const Route& route, const std::function<Reply()>& answer) try {
    return answer();
} catch (const Denied& denial) {
    return error_reply(status_for(denial.reason), denial.what());
} catch (const InputError& error) {
    return error_reply(400, error.what());
} catch (const StorageError& error) {
    log::error(error.what());
    return error_reply(503,
                       error.what() + std::string(". Nothing was stored; send it again later."));
} catch (const std::exception& error) {
    log::error(route.pattern + ": " + error.what());
    return error_reply(500, error.what());
}

Reply guarded(const Route& route, const std::function<Reply()>& answer,
              const std::function<void(Reply&)>& finish) {
    Reply reply = reply_or_error(route, answer);
    if (reply.wait) {
        Wait wait = *reply.wait;
        wait.reply = [&route, later = wait.reply, finish] { return guarded(route, later, finish); };
        reply.wait = std::make_shared<const Wait>(std::move(wait));
    } else if (finish) {
        finish(reply);
    }
    return reply;
}

Admission refuse_route(const Request& request, const RouteMatch& match) {
    const std::string path = shorten(request.path, 200);
    if (match.on_path.empty()) {
        return refusal(404, "there is no route " + shorten(request.method, 20) + " " + path +
                                ". See /openapi.json.");
    }
    Reply reply = error_reply(405, path + " takes only " + match.methods() + ".");
    reply.headers["Allow"] = match.methods();
    return answered_with(std::move(reply));
}

}  // namespace

std::string RouteMatch::methods() const {
    Strings names;
    for (const Route* one : on_path) {
        if (has(names, one->method)) continue;
        names.push_back(one->method);
        if (one->method == "GET") names.emplace_back("HEAD");
    }
    return join(names, ", ");
}

RouteMatch find_route(const Routes& routes, const std::string& method, const std::string& path) {
    RouteMatch match;
    for (const Route& route : routes) {
        const auto part = match_pattern(route.pattern, path);
        if (!part) continue;
        match.on_path.push_back(&route);
        if (route.method != method || match.route != nullptr) continue;
        match.route = &route;
        match.part = *part;
    }
    return match;
}

Admission admit_to(const RouteMatch& match, const std::function<void(Reply&)>& finish) {
    const Route& route = *match.route;
    return {[&route, part = match.part, finish](const Request& request) {
                return guarded(route, [&] { return route.handle(request, part); }, finish);
            },
            route.most_body_bytes, route.workload};
}

bool has_bearer_token(const Request& request, const std::string& token) {
    constexpr std::string_view scheme = "bearer ";
    const std::string given = request.header("authorization");
    return token.empty() || (to_lower(given).starts_with(scheme) &&
                             is_same_token(trim(given.substr(scheme.size())), token));
}

std::optional<Admission> refuse_other_sites(const Request& request, const Tokens& tokens) {
    if (!tokens.client.empty() || !is_from_another_site(request)) return std::nullopt;
    return refusal(401,
                   "pages of other sites may not use a server that has no token. Set JUDGE_TOKEN.");
}

Handler make_handler(Routes routes, Tokens tokens) {
    return [routes = std::move(routes),
            tokens = std::move(tokens)](const Request& request) -> Admission {
        const RouteMatch match = find_route(routes, request.method, request.path);
        const bool is_lost_worker = request.path == "/v1/queue";
        const Access access = !match.on_path.empty() ? match.on_path.front()->access
                              : is_lost_worker       ? Access::worker
                                                     : Access::client;
        if (access != Access::anyone &&
            !has_bearer_token(request, access == Access::worker ? tokens.worker : tokens.client))
            return refusal(401,
                           "the token is missing or wrong. Send 'Authorization: Bearer TOKEN'.");
        if (auto refused = refuse_other_sites(request, tokens)) return *refused;
        return match.route != nullptr ? admit_to(match) : refuse_route(request, match);
    };
}

}  // namespace judge::service
