#include "toolchain/compile/header_folders.hpp"

#include <algorithm>
#include <set>

namespace judge::toolchain {
namespace {

// The highest folder in which this path is a file. Nothing if two are equally high.
std::optional<std::string> folder_holding(const std::string& header,
                                          const std::set<std::string>& names) {
    std::map<std::ptrdiff_t, Strings> by_depth;
    for (const std::string& name : names) {
        if (name.ends_with("/" + header))
            by_depth[std::ranges::count(name, '/')].push_back(
                name.substr(0, name.size() - header.size() - 1));
    }
    if (by_depth.empty() || by_depth.begin()->second.size() > 1) return std::nullopt;
    return by_depth.begin()->second.front();
}

}  // namespace

Strings header_folder_options(const Language& language, const std::vector<SourceFile>& files) {
    if (files.size() == 1 ||
        (!has({"c", "cpp"}, language.code) && !has({"c", "cpp"}, language.variant_of)))
        return {};
    std::set<std::string> names;
    for (const SourceFile& file : files) names.insert("./" + file.name);
    std::set<std::string> options;
    for (const SourceFile& file : files) {
        for (const std::string& line : split(file.contents.view(), '\n')) {
            const std::string_view included = included_by(line);
            if (included.empty()) continue;
            const std::string header(included.substr(1, included.size() - 2));
            const bool is_quoted = included.starts_with('"');
            const fs::path beside = (fs::path(file.name).parent_path() / header).lexically_normal();
            if (is_quoted && names.contains("./" + beside.native())) continue;
            // With -I, a program's own `string.h` would replace the system's.
            if (const auto folder = folder_holding(header, names))
                options.insert((is_quoted ? "-iquote" : "-idirafter") + *folder);
        }
    }
    return {options.begin(), options.end()};
}

}  // namespace judge::toolchain
