#include "batch/source_text.hpp"

#include <algorithm>

#include "base/files.hpp"

namespace judge::batch {
namespace {

std::size_t length_of_comment(std::string_view text, bool uses_hash) {
    if (text.starts_with(uses_hash ? "#" : "//")) return std::min(text.find('\n'), text.size());
    if (uses_hash || !text.starts_with("/*")) return 0;
    const std::size_t end = text.find("*/", 2);
    return end == std::string_view::npos ? text.size() : end + 2;
}

std::string_view opening_quote(std::string_view text) {
    for (const std::string_view quote : {R"(""")", "'''", "\"", "'", "`"}) {
        if (text.starts_with(quote)) return quote;
    }
    return {};
}

// A stray quote, as in `1'000`, hides no more than the rest of its line.
std::size_t length_of_contents(std::string_view text, std::string_view quote) {
    const bool ends_with_line = quote == "\"" || quote == "'";
    std::size_t at = 0;
    while (at < text.size() && !text.substr(at).starts_with(quote) &&
           (!ends_with_line || text[at] != '\n'))
        at += text[at] == '\\' ? 2 : 1;
    return std::min(at, text.size());
}

}  // namespace

SourceText split_source(const SourceFile& file) {
    constexpr std::size_t longest_path = 260;
    const std::string suffix = suffix_of(file.name);
    const bool uses_hash =
        suffix.starts_with(".py") || has({".rb", ".pl", ".sh", ".r", ".jl"}, suffix);
    SourceText parts;
    for (std::string_view rest = file.contents.view(); !rest.empty();) {
        if (const std::size_t length = length_of_comment(rest, uses_hash); length > 0) {
            rest.remove_prefix(length);
            continue;
        }
        const std::string_view quote = opening_quote(rest);
        std::size_t length = 1;
        if (quote.empty()) {
            parts.code += rest.front();
        } else {
            const std::string_view inside = rest.substr(quote.size());
            const std::string_view contents = inside.substr(0, length_of_contents(inside, quote));
            const bool is_closed = inside.substr(contents.size()).starts_with(quote);
            length = contents.size() + (quote.size() * (is_closed ? 2 : 1));
            if (contents.size() <= longest_path) parts.strings.emplace(contents);
            parts.code += "\"\"";
        }
        parts.without_comments += rest.substr(0, length);
        rest.remove_prefix(length);
    }
    return parts;
}

}  // namespace judge::batch
