#include "toolchain/compile/link_map.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace judge::toolchain {
namespace {

using Names = std::set<std::string_view>;

std::string_view take_line(std::string_view& text) {
    const std::string_view line = first_line(text);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

// As in `/usr/lib/libc.a(read.o)`.
bool ends_in_library(std::string_view line) {
    return line.ends_with(')');
}

// Each input section's line ends in its file, and is followed by its symbols: `0xADDRESS NAME`.
Names defined_outside_libraries(std::string_view sections) {
    Names names;
    for (bool is_own = false; !sections.empty();) {
        const std::string_view line = trim(take_line(sections));
        if (ends_in_library(line) || line.ends_with(".o")) {
            is_own = !ends_in_library(line);
        } else if (is_own && line.starts_with("0x") && line.find(' ') != std::string_view::npos) {
            const std::string_view name = trim(line.substr(line.find(' ')));
            // The others are the compiler's, or C++ names, which a shared library would use too.
            if (!name.starts_with('_') && !name.starts_with("DW.")) names.insert(name);
        }
    }
    return names;
}

// Outside their domains, glibc's static versions give a NaN of the other sign: `-nan` for `nan`.
bool has_other_nans(std::string_view name) {
    static const Names functions{"acos",  "acosf",  "acosl",  "asin",    "asinf",  "asinl",
                                 "log10", "log10f", "log10l", "log2l",   "logl",   "y0",
                                 "y0f",   "y0l",    "y1",     "y1f",     "y1l",    "yn",
                                 "ynf",   "ynl",    "tgamma", "tgammaf", "tgammal"};
    return functions.contains(name);
}

}  // namespace

std::string objection_to_static_link(std::string_view map) {
    const std::size_t table = map.find("\nCross Reference Table\n");
    const Names own = defined_outside_libraries(map.substr(0, table));
    if (table == std::string_view::npos || !own.contains("main"))
        return "the linker's map is not GNU ld's";

    // A symbol starts a line, and each file that defines or uses it ends one.
    std::string_view name;
    for (std::string_view rest = map.substr(table); !rest.empty();) {
        const std::string_view line = take_line(rest);
        if (!line.starts_with(' ')) name = line.substr(0, line.find(' '));
        if (!ends_in_library(line)) continue;
        if (own.contains(name)) return "a library would use the program's " + std::string(name);
        if (has_other_nans(name)) return "the static " + std::string(name) + " has other NaNs";
    }
    return "";
}

}  // namespace judge::toolchain
