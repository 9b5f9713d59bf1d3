// Speaks HTTP with one client, within limits on its time and its bytes.
#pragma once

#include "service/http/listener.hpp"

namespace judge::service {

/// Returns when either side is done with the connection. Never throws.
void serve_connection(Connection& connection, const Handler& handler, const std::stop_token& stop);

}  // namespace judge::service
