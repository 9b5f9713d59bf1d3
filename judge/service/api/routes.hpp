// The service's routes, in groups. openapi.json describes them.
#pragma once

#include "service/api/backend.hpp"
#include "service/http/router.hpp"

namespace judge::service {

/// Posting, reading, listing, rejudging, cancelling and deleting.
Routes submission_routes(const Backend& backend);
Routes run_routes(const Backend& backend);
Routes problem_routes(const Backend& backend);
/// Health, metrics and the state of the queue.
Routes status_routes(const Backend& backend);
/// The page, the languages and the description of the API.
Routes information_routes(const Backend& backend);
/// What remote workers call.
Routes worker_routes(const Backend& backend);

/// What a route is given.
struct Call {
    const Backend& backend;
    const Request& request;
    /// What the `*` of its pattern matched.
    const std::string& part;
};

struct RouteSpec {
    const char* method;
    const char* pattern;
    Reply (*handle)(const Call&);
    std::optional<std::uint64_t> most_body_bytes;
    Workload workload = Workload::brief;
};

inline Routes bind_routes(const Backend& backend, Access access,
                          const std::vector<RouteSpec>& specs) {
    Routes routes;
    for (const RouteSpec& spec : specs) {
        const auto handle = [&backend, spec](const Request& request, const std::string& part) {
            return spec.handle({backend, request, part});
        };
        routes.push_back(
            {spec.method, spec.pattern, access, handle, spec.most_body_bytes, spec.workload});
    }
    return routes;
}

}  // namespace judge::service
