// The socket that the server takes connections on.
#pragma once

#include "base/fd.hpp"

namespace judge::service {

struct Listener {
    Fd socket;
    bool is_ipv6 = false;
    /// With the port that the system chose, if it was 0.
    std::string url;
};

/// `address` is HOST:PORT. Throws an InputError if it cannot be had, or if it is not loopback and
/// must be.
Listener listen_on(const std::string& address, bool only_loopback);

}  // namespace judge::service
