#include "authoring/export/markdown/html.hpp"

#include <algorithm>

#include "base/markdown.hpp"

namespace judge::authoring {
namespace {

std::string_view take_until(std::string_view& text, std::size_t end) {
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(taken.size());
    return taken;
}

// Markdown has HTML's entities, so its parser decodes them once all other punctuation is escaped.
std::string decode_html_text(std::string_view text) {
    std::string markdown = ".";
    for (const char byte : text) {
        if (std::string_view("\\`*_[]<~").find(byte) != std::string_view::npos) markdown += '\\';
        markdown += is_space(byte) ? ' ' : byte;
    }
    const MarkdownNode document = parse_markdown(markdown + ".");
    std::string decoded;
    for (const MarkdownNode& node : document.children.at(0).children) decoded += node.text;
    return decoded.substr(1, decoded.size() - 2);
}

std::string source_attribute(std::string_view tag) {
    const std::size_t start = to_lower(tag).find("src=");
    if (start == std::string::npos) return "";
    tag.remove_prefix(start + 4);
    const bool is_quoted = tag.starts_with('"') || tag.starts_with('\'');
    return decode_html_text(is_quoted ? tag.substr(1, tag.find(tag.front(), 1) - 1)
                                      : tag.substr(0, tag.find_first_of(" \n>")));
}

}  // namespace

std::vector<HtmlToken> html_tokens(std::string_view html) {
    std::vector<HtmlToken> tokens;
    while (!html.empty()) {
        if (html.starts_with("<!--")) {
            take_until(html, html.find("-->"));
            take_until(html, 3);
            continue;
        }
        const bool closes = html.starts_with("</");
        const std::string_view name = html.substr(closes ? 2 : 1);
        const std::size_t end = html.find_first_of("<>", 1);
        if (html[0] != '<' || end == html.npos || html[end] != '>' || !is_letter(name.front())) {
            tokens.push_back({.text = decode_html_text(take_until(html, html.find('<', 1)))});
            continue;
        }
        const std::string tag =
            to_lower(std::string(name.begin(), std::ranges::find_if_not(name, is_letter_or_digit)));
        tokens.push_back({tag, closes, source_attribute(take_until(html, end + 1))});
        if (!closes && (tag == "script" || tag == "style"))
            take_until(html, to_lower(html).find("</" + tag));
    }
    return tokens;
}

}  // namespace judge::authoring
