// The small languages inside problem.xml: the types of sources, and generators' commands.
#pragma once

#include "base/text.hpp"

namespace judge::package {

struct PolygonType {
    /// Such as `cpp`. Empty if the type is unknown.
    std::string family;
    /// Such as `cpp17`: the standard, dialect or interpreter that the type states. If it is
    /// empty, the suffix decides.
    std::string language;
};

/// Types are such as `cpp.g++17`, `python.pypy3`, `java11` and `cpp=14.gcc`, or masks like `cpp.*`.
PolygonType parse_polygon_type(std::string_view type);

/// Splits at white space, but not between quotes, which are dropped. Nothing if one is left open.
std::optional<Strings> split_polygon_command(std::string_view command);

}  // namespace judge::package
