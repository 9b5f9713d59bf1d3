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
};

using Routes = std::vector<Route>;

Handler make_handler(Routes routes, Tokens tokens);

}  // namespace judge::service
