// Requests and replies, as the routes see them. Boost.Beast stays in server.cpp and client.cpp.
#pragma once

#include <functional>
#include <map>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "model/json.hpp"

namespace judge::service {

using Headers = std::map<std::string, std::string>;

struct Request {
    /// HEAD comes as GET.
    std::string method;
    /// As it was sent, still percent-encoded.
    std::string path;
    std::map<std::string, std::string> query;
    /// By their names in lower case.
    Headers headers;
    std::string body;
    /// As it was sent.
    std::string query_text;

    std::string header(const std::string& name) const {
        const auto found = headers.find(name);
        return found == headers.end() ? "" : found->second;
    }
    std::optional<std::string> parameter(const std::string& name) const {
        const auto found = query.find(name);
        return found == query.end() ? std::nullopt : std::optional(found->second);
    }
};

struct Wait;

struct Reply {
    int status = 200;
    Bytes body;
    std::string type = "application/json";
    Headers headers;
    /// If set, the reply is made later, and the other fields mean nothing.
    std::shared_ptr<const Wait> wait;
};

/// A wait holds no thread. It also ends if the client goes or the server stops.
struct Wait {
    Duration patience{};
    /// Sees to it that `wake` is called, from any thread, unless the result is dropped first.
    std::function<std::shared_ptr<void>(std::function<void()> wake)> subscribe;
    std::function<Reply()> reply;
};

Reply json_reply(int status, const Json& json);
Reply error_reply(int status, std::string_view message);

/// Each kind of work has threads of its own, so that the slow kinds hold up no post.
enum class Workload {
    brief,
    /// May read every submission.
    search,
    /// May wait for a problem to be copied.
    problem
};

/// What is decided from a request's head, before any of its body is read.
struct Admission {
    /// If it throws, the connection is closed with no reply.
    std::function<Reply(const Request&)> answer;
    /// If there is none, the body is not read at all.
    std::optional<std::uint64_t> most_body_bytes;
    Workload workload = Workload::brief;
};

Admission answered_with(Reply reply);
Admission refusal(int status, const std::string& message);

/// Must not block.
using Handler = std::function<Admission(const Request&)>;

}  // namespace judge::service
