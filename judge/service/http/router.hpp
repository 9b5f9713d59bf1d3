// Finds a request's route, checks its token, and turns what a route throws into a status.
#pragma once

#include "service/http/message.hpp"
#include "service/http/tokens.hpp"

namespace judge::service {

enum class Access { anyone, client, worker };

struct Route {
    std::string method;
    /// A part that is `*` matches any one part, which the handler is given.
    std::string pattern;
    Access access = Access::client;
    std::function<Reply(const Request&, const std::string& part)> handle;
    std::optional<std::uint64_t> most_body_bytes;
    Workload workload = Workload::brief;
};

using Routes = std::vector<Route>;

struct RouteMatch {
    /// Null if no route has both the path and the method.
    const Route* route = nullptr;
    std::string part;
    /// Those that have the path, whatever their method.
    std::vector<const Route*> on_path;

    /// The value of an `Allow` header.
    std::string methods() const;
};

/// The first that fits wins.
RouteMatch find_route(const Routes& routes, const std::string& method, const std::string& path);

/// Lets the route answer. `finish` sees every reply, those for its errors too.
Admission admit_to(const RouteMatch& match, const std::function<void(Reply&)>& finish = {});

bool has_bearer_token(const Request& request, const std::string& token);
/// With no token, any web page that the user visits could otherwise post programs to loopback, or
/// read from it by pointing its own domain there.
std::optional<Admission> refuse_other_sites(const Request& request, const Tokens& tokens);

Handler make_handler(Routes routes, Tokens tokens);

}  // namespace judge::service
