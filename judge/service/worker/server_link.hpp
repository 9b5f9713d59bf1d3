// A remote worker's calls to the server.
#pragma once

#include "service/http/client.hpp"
#include "service/outage.hpp"

namespace judge::service {

/// The server could not be reached for 20 s, or until a stop was requested.
class Abandoned : public std::runtime_error {
public:
    Abandoned() : std::runtime_error("the server cannot be reached") {}
};

/// For one thread at a time. While the server is down or busy, a call waits and tries again. A
/// token that it refuses is an InputError.
class ServerLink {
public:
    struct Answer {
        int status = 0;
        std::string body;
    };

    /// Throws an InputError unless `url` is an `http://` or `https://` address.
    ServerLink(const std::string& url, std::string token, Outage& outage);

    Answer get(const std::string& path);
    Answer post(const std::string& path, const std::string& json);
    /// Does not wait or try again, and throws a TransportError instead.
    Answer post_once(const std::string& path, const std::string& json);
    /// Writes the file that has this hash to the descriptor, or throws a JudgeError.
    void download(const std::string& hash, int file);

private:
    ClientRequest request_to(const std::string& method, const std::string& path) const;
    Answer exchange(ClientRequest request);
    Answer until_answered(const std::function<Answer()>& call);

    HttpClient client_;
    /// What a reverse proxy may put before every route.
    std::string prefix_;
    std::string token_;
    Outage& outage_;
};

}  // namespace judge::service
