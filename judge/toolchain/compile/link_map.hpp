// Reads the map that GNU ld writes with -Map and --cref, to tell whether a program that it linked
// statically could behave otherwise than a dynamic one.
#pragma once

#include <string>
#include <string_view>

namespace judge::toolchain {

/// Where the language table has the linker write it.
constexpr const char* link_map_file = ".link-map";

/// Why the program could differ, or nothing. A map that cannot be understood is a reason too.
std::string objection_to_static_link(std::string_view map);

}  // namespace judge::toolchain
