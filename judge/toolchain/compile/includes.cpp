#include "toolchain/compile/includes.hpp"

#include <algorithm>
#include <set>

#include "model/c_like_text.hpp"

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
    /// It stands within an `#if` other than an include guard.
    bool is_conditional = false;
};

void add_includes_of(const SourceFile& file, std::vector<Include>& includes) {
    const Strings lines = split(file.contents.view(), '\n');
    const Strings code = split(without_comments_and_literals(file.contents.view()), '\n');
    std::vector<bool> open_conditions;
    for (std::size_t index = 0; index < code.size(); ++index) {
        if (!trim(code[index]).starts_with('#')) continue;
        const std::string_view directive = trim(trim(code[index]).substr(1));
        const bool is_guard = directive.starts_with("ifndef") && index + 1 < code.size() &&
                              holds_word(code[index + 1], "define");
        if (directive.starts_with("if")) open_conditions.push_back(!is_guard);
        if (directive.starts_with("endif") && !open_conditions.empty()) open_conditions.pop_back();
        const std::string_view included = included_by(lines[index]);
        if (included.empty()) continue;
        const std::string header(included.substr(1, included.size() - 2));
        const fs::path beside = (fs::path(file.name).parent_path() / header).lexically_normal();
        includes.push_back({header, included.starts_with('"') ? beside.native() : "",
                            std::ranges::count(open_conditions, true) > 0});
    }
}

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
        add_includes_of(file, includes);
    }
    return includes;
}

}  // namespace

Strings header_folder_options(const Language& language, const std::vector<SourceFile>& files) {
    std::set<std::string> names;
    for (const SourceFile& file : files) names.insert("./" + file.name);
    std::set<std::string> options;
    for (const auto& [header, beside, is_conditional] : includes_in(language, files)) {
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
        return std::ranges::any_of(includes, [&source](const Include& include) {
            return include.beside == source.name && !include.is_conditional;
        });
    };
    if (!std::ranges::all_of(sources, is_included)) std::erase_if(sources, is_included);
}

}  // namespace judge::toolchain
