// Speaks HTTP/1.1 to clients. One thread serves every socket, and routes run on pools of others.
#pragma once

#include <stop_token>

#include "service/http/listener.hpp"
#include "service/http/message.hpp"

namespace judge::service {

/// Serves until `stop` is requested, and then answers the requests under way.
void serve_http(Listener listener, const Handler& handler, const std::stop_token& stop);

}  // namespace judge::service
