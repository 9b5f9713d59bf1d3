#include "service/http/url.hpp"

#include <arpa/inet.h>
#include <uriparser/Uri.h>

#include <array>
#include <memory>

namespace judge::service {
namespace {

std::string text_in(const UriTextRangeA& range) {
    return {range.first, range.afterLast};
}

std::string host_of(const UriUriA& uri) {
    if (uri.hostData.ip6 == nullptr) return text_in(uri.hostText);
    std::array<char, INET6_ADDRSTRLEN> text{};
    return ::inet_ntop(AF_INET6, uri.hostData.ip6->data, text.data(), text.size());
}

}  // namespace

std::string Url::authority() const {
    const std::string name = host.find(':') == std::string::npos ? host : "[" + host + "]";
    return port == (is_secure ? "443" : "80") ? name : name + ":" + port;
}

std::optional<Url> parse_url(const std::string& text) {
    UriUriA uri;
    if (::uriParseSingleUriExA(&uri, text.data(), text.data() + text.size(), nullptr) != 0)
        return std::nullopt;
    const std::unique_ptr<UriUriA, void (*)(UriUriA*)> owner(&uri, ::uriFreeUriMembersA);
    if (::uriNormalizeSyntaxA(&uri) != 0 || uri.userInfo.first != nullptr) return std::nullopt;
    const std::string scheme = text_in(uri.scheme);
    const std::string port = text_in(uri.portText);
    const double usual_port = scheme == "https" ? 443 : 80;
    const double number = port.empty() ? usual_port : parse_number(port).value_or(0);
    if (!has({"http", "https"}, scheme) || host_of(uri).empty() || number < 1 || number > 65535)
        return std::nullopt;
    Url url{scheme == "https", host_of(uri), std::to_string(static_cast<int>(number))};
    for (const UriPathSegmentA* part = uri.pathHead; part != nullptr; part = part->next)
        url.path += "/" + text_in(part->text);
    if (url.path.empty()) url.path = "/";
    if (uri.query.first != nullptr) url.query = "?" + text_in(uri.query);
    return url;
}

std::string percent_decoded(std::string text) {
    const char* end = ::uriUnescapeInPlaceExA(text.data(), URI_FALSE, URI_BR_DONT_TOUCH);
    text.resize(static_cast<std::size_t>(end - text.data()));
    return text;
}

// The library's own function would cut a value short at an encoded zero byte.
std::map<std::string, std::string> parse_query(std::string_view text) {
    std::map<std::string, std::string> values;
    for (const std::string& pair : split(replace_all(text, "+", " "), '&')) {
        if (pair.empty()) continue;
        const std::size_t equals = pair.find('=');
        values.emplace(percent_decoded(pair.substr(0, equals)),
                       equals == std::string::npos ? "" : percent_decoded(pair.substr(equals + 1)));
    }
    return values;
}

}  // namespace judge::service
