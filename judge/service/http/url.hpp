// Addresses and queries. uriparser stays in url.cpp.
#pragma once

#include <map>

#include "base/text.hpp"

namespace judge::service {

/// Normalised, so that two spellings of one address are equal.
struct Url {
    bool is_secure = false;
    /// An IPv6 address has no brackets.
    std::string host;
    std::string port;
    /// Starts with a slash.
    std::string path;
    /// With its question mark, if there is one.
    std::string query;

    /// The host and, unless it is the scheme's own, the port.
    std::string authority() const;
    std::string origin() const { return (is_secure ? "https://" : "http://") + authority(); }
};

/// Nothing unless it is an `http` or `https` address with a host, and no user or password.
std::optional<Url> parse_url(const std::string& text);

std::string percent_decoded(std::string text);
/// A query, or the body of a form. Of a repeated name, the first value counts.
std::map<std::string, std::string> parse_query(std::string_view text);

}  // namespace judge::service
