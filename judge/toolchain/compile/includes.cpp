#include "toolchain/compile/includes.hpp"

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

struct Include {
    std::string header;
    /// Where the compiler looks first. Empty for a name in angle brackets.
    std::string beside;
};

std::vector<Include> includes_in(const Language& language, const std::vector<SourceFile>& files) {
    std::vector<Include> includes;
    if (files.size() == 1 ||
        (!has({"c", "cpp"}, language.code) && !has({"c", "cpp"}, language.variant_of)))
        return includes;
    for (const SourceFile& file : files) {
        // A README may quote code.
        if (!has(language.extensions, fs::path(file.name).extension().native()) &&
            !has(split_words(".c .h .hh .hpp .hxx .tpp .ipp .inl .inc"), suffix_of(file.name)))
            continue;
        for (const std::string& line : split(file.contents.view(), '\n')) {
            const std::string_view included = included_by(line);
            if (included.empty()) continue;
            const std::string header(included.substr(1, included.size() - 2));
            const fs::path beside = (fs::path(file.name).parent_path() / header).lexically_normal();
            includes.push_back({header, included.starts_with('"') ? beside.native() : ""});
        }
    }
    return includes;
}

}  // namespace

Strings header_folder_options(const Language& language, const std::vector<SourceFile>& files) {
    std::set<std::string> names;
    for (const SourceFile& file : files) names.insert("./" + file.name);
    std::set<std::string> options;
    for (const auto& [header, beside] : includes_in(language, files)) {
        if (names.contains("./" + beside)) continue;
        // With -I, a program's own `string.h` would replace the system's.
        if (const auto folder = folder_holding(header, names))
            options.insert((beside.empty() ? "-idirafter" : "-iquote") + *folder);
    }
    return {options.begin(), options.end()};
}

void drop_included_sources(const Language& language, const std::vector<SourceFile>& files,
                           std::vector<SourceFile>& sources) {
    const std::vector<Include> includes = includes_in(language, files);
    const auto is_included = [&includes](const SourceFile& source) {
        return std::ranges::count(includes, source.name, &Include::beside) > 0;
    };
    if (!std::ranges::all_of(sources, is_included)) std::erase_if(sources, is_included);
}

}  // namespace judge::toolchain
