#include "service/http/router.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "service/queue/job_queue.hpp"

namespace judge::service {
namespace {

// The part that `*` matched, or an empty text if the pattern has none.
std::optional<std::string> match(const std::string& pattern, const Strings& parts) {
    const Strings wanted = split(pattern, '/');
    if (wanted.size() != parts.size()) return std::nullopt;
    std::string matched;
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (wanted[index] == "*") {
            matched = parts[index];
        } else if (wanted[index] != parts[index]) {
            return std::nullopt;
        }
    }
    return matched;
}

// Hashes are compared, so that the time taken says nothing about the token.
bool bears(const Request& request, const std::string& token) {
    constexpr std::string_view scheme = "bearer ";
    const std::string given = request.header("authorization");
    return token.empty() || (to_lower(given).starts_with(scheme) &&
                             sha256(trim(given.substr(scheme.size()))) == sha256(token));
}

// With no token, any web page that the user visits could otherwise post programs to loopback, or
// read from it by pointing its own domain there.
bool is_from_another_site(const Request& request) {
    const std::string origin = request.header("origin") + ":";
    const Strings own{":", "http://127.0.0.1:", "http://localhost:", "http://[::1]:"};
    const std::string host = request.header("host");
    const bool names_a_domain = host.find('.') != std::string::npos &&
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

Reply guarded(const Route& route, const Request& request, const std::string& part) {
    try {
        return route.handle(request, part);
    } catch (const Denied& denial) {
        return error_reply(status_for(denial.reason), denial.what());
    } catch (const InputError& error) {
        return error_reply(400, error.what());
    } catch (const StorageError& error) {
        log::error(error.what());
        return error_reply(
            503, error.what() + std::string(". Nothing was stored; send it again later."));
    } catch (const std::exception& error) {
        log::error(request.path + ": " + error.what());
        return error_reply(500, error.what());
    }
}

}  // namespace

Handler make_handler(Routes routes, Tokens tokens) {
    return [routes = std::move(routes),
            tokens = std::move(tokens)](const Request& request) -> Admission {
        const Strings parts = split(request.path, '/');
        const auto route = std::ranges::find_if(routes, [&](const Route& one) {
            return one.method == request.method && match(one.pattern, parts);
        });
        const bool is_lost_worker = request.path == "/v1/queue" && route == routes.end();
        const Access access = route != routes.end() ? route->access
                              : is_lost_worker      ? Access::worker
                                                    : Access::client;
        if (access != Access::anyone &&
            !bears(request, access == Access::worker ? tokens.worker : tokens.client))
            return refusal(401,
                           "the token is missing or wrong. Send 'Authorization: Bearer TOKEN'.");
        if (tokens.client.empty() && is_from_another_site(request))
            return refusal(
                401,
                "pages of other sites may not use a server that has no token. Set JUDGE_TOKEN.");
        if (route == routes.end())
            return refusal(404, "there is no route " +
                                    shorten(request.method + " " + request.path, 200) +
                                    ". See /openapi.json.");
        return {[&route = *route, part = *match(route->pattern, parts)](const Request& whole) {
                    return guarded(route, whole, part);
                },
                route->most_body_bytes};
    };
}

}  // namespace judge::service
