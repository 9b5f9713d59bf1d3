// Requests and replies, as the routes see them. cpp-httplib stays in the files that speak HTTP.
#pragma once

#include <functional>
#include <map>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "model/json.hpp"

namespace judge::service {

struct Request {
    /// HEAD comes as GET.
    std::string method;
    std::string path;
    std::map<std::string, std::string> query;
    /// By their names in lower case.
    std::map<std::string, std::string> headers;
    std::string body;
    std::function<bool()> client_has_gone;

    std::string header(const std::string& name) const {
        const auto found = headers.find(name);
        return found == headers.end() ? "" : found->second;
    }
};

struct Reply {
    int status = 200;
    Bytes body;
    std::string type = "application/json";
    std::map<std::string, std::string> headers;
};

Reply json_reply(int status, const Json& json);
Reply error_reply(int status, std::string_view message);

/// What is decided from a request's head, before any of its body is read.
struct Admission {
    /// Must not throw.
    std::function<Reply(const Request&)> answer;
    /// If there is none, the body is not read at all.
    std::optional<std::uint64_t> most_body_bytes;
};

Admission refusal(int status, const std::string& message);

using Handler = std::function<Admission(const Request&)>;

}  // namespace judge::service
