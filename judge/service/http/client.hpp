// Speaks HTTP/1.1, with or without TLS, to one server. It follows no redirect and uses no proxy.
#pragma once

#include "base/error.hpp"
#include "service/http/message.hpp"
#include "service/http/url.hpp"

namespace judge::service {

/// No whole answer came.
class TransportError : public JudgeError {
public:
    using JudgeError::JudgeError;
};

struct ClientRequest {
    std::string method;
    /// The path and the query.
    std::string target;
    Headers headers;
    std::string_view body;
    /// The longest time for which the server may be silent.
    Duration patience = std::chrono::seconds(120);
    Clock::time_point deadline = Clock::time_point::max();
    /// Asked ten times a second while the server is silent.
    std::function<bool()> is_unwanted;
    /// Given the answer's body, piece by piece. If it is unset, only the status is read.
    std::function<void(std::string_view)> receive;
};

/// For one thread at a time. It keeps its connection open between requests.
class HttpClient {
public:
    explicit HttpClient(Url server) : server_(std::move(server)) {}

    /// Gives the status, or throws a TransportError.
    int send(const ClientRequest& request);

private:
    class Link;

    Url server_;
    std::shared_ptr<Link> link_;
};

}  // namespace judge::service
