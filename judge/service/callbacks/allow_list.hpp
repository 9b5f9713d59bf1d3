// `--allow-callback`: where callbacks may go.
#pragma once

#include "service/http/url.hpp"

namespace judge::service {

class AllowList {
public:
    /// Throws an InputError for a prefix that is no plain address.
    explicit AllowList(const Strings& prefixes);

    bool empty() const { return prefixes_.empty(); }
    /// Each only once.
    Strings origins() const;
    /// The address as it is to be called, if it has a prefix's scheme, host and port, and its path
    /// is the prefix's or lies below that.
    std::optional<Url> admit(const std::string& address) const;

private:
    std::vector<Url> prefixes_;
};

}  // namespace judge::service
