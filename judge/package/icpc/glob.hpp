// The patterns of `submissions.yaml`: `*` within a name, and `{a,b}`.
#pragma once

#include "base/text.hpp"

namespace judge::package {

class Glob {
public:
    explicit Glob(const std::string& pattern);

    /// Whether it matches the path or one of the folders above it.
    bool matches(const std::string& path) const;

private:
    void expand(const std::string& pattern);

    Strings alternatives_;
};

}  // namespace judge::package
