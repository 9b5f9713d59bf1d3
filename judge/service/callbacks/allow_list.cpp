#include "service/callbacks/allow_list.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"

namespace judge::service {
namespace {

// Some servers take `%2F` or `%5C` for a slash, or `..;` for `..`, and would leave the prefix.
bool may_climb(const std::string& path) {
    const std::string decoded = replace_all(percent_decoded(percent_decoded(path)), "\\", "/");
    return std::ranges::any_of(split(decoded, '/'),
                               [](const std::string& part) { return part.starts_with(".."); });
}

bool lies_below(const std::string& path, std::string prefix) {
    if (!prefix.ends_with('/')) prefix += '/';
    return (path + "/").starts_with(prefix);
}

}  // namespace

AllowList::AllowList(const Strings& prefixes) {
    for (const std::string& text : prefixes) {
        const auto url = parse_url(text);
        if (!url || !url->query.empty() || text.find_first_of("*#") != std::string::npos) {
            throw InputError(
                "--allow-callback", "'" + shorten(text, 100) + "' is not a plain address",
                "Give one such as https://example.org/hooks, with no user, query or wildcard");
        }
        prefixes_.push_back(*url);
    }
}

Strings AllowList::origins() const {
    Strings origins;
    for (const Url& prefix : prefixes_) {
        if (!has(origins, prefix.origin())) origins.push_back(prefix.origin());
    }
    return origins;
}

std::optional<Url> AllowList::admit(const std::string& address) const {
    constexpr std::size_t longest_bytes = 2048;
    auto url = address.size() <= longest_bytes ? parse_url(address) : std::nullopt;
    const auto covers = [&url](const Url& prefix) {
        return prefix.origin() == url->origin() && lies_below(url->path, prefix.path);
    };
    return url && !may_climb(url->path) && std::ranges::any_of(prefixes_, covers) ? url
                                                                                  : std::nullopt;
}

}  // namespace judge::service
