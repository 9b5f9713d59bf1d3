#include "base/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <map>
#include <memory>

namespace judge {
namespace {

// By name, since the extensions' node types have no constants.
MarkdownNode::Kind markdown_kind(cmark_node* node) {
    using enum MarkdownNode::Kind;
    static const std::map<std::string_view, MarkdownNode::Kind> kinds{
        {"document", document},
        {"paragraph", paragraph},
        {"heading", heading},
        {"block_quote", quote},
        {"list", bullet_list},
        {"item", item},
        {"code_block", code_block},
        {"html_block", html_block},
        {"thematic_break", rule},
        {"table", table},
        {"table_header", row},
        {"table_row", row},
        {"table_cell", cell},
        {"softbreak", soft_break},
        {"linebreak", line_break},
        {"code", code},
        {"html_inline", html},
        {"emph", emphasis},
        {"strong", strong},
        {"strikethrough", strikethrough},
        {"link", link},
        {"image", image}};
    if (cmark_node_get_type(node) == CMARK_NODE_FOOTNOTE_DEFINITION) return footnote;
    if (cmark_node_get_type(node) == CMARK_NODE_FOOTNOTE_REFERENCE) return footnote_mark;
    if (cmark_node_get_list_type(node) == CMARK_ORDERED_LIST) return ordered_list;
    const auto found = kinds.find(cmark_node_get_type_string(node));
    return found == kinds.end() ? text : found->second;
}

MarkdownNode copy_markdown(cmark_node* node, int depth) {
    using enum MarkdownNode::Kind;
    // Everything that reads the tree recurses, and so does its destructor.
    constexpr int deepest = 64;
    if (depth > deepest) return {.kind = too_deep};
    MarkdownNode copy{.kind = markdown_kind(node),
                      .first_line = cmark_node_get_start_line(node),
                      .last_line = cmark_node_get_end_line(node)};
    if (const char* literal = cmark_node_get_literal(node)) copy.text = literal;
    if (const char* url = cmark_node_get_url(node)) copy.text = url;
    copy.number =
        copy.kind == heading ? cmark_node_get_heading_level(node) : cmark_node_get_list_start(node);
    if (copy.kind == table) {
        const std::uint8_t* alignments = cmark_gfm_extensions_get_table_alignments(node);
        for (int column = 0; column < cmark_gfm_extensions_get_table_columns(node); ++column)
            copy.text += alignments[column] == 0 ? 'l' : static_cast<char>(alignments[column]);
    }
    for (auto* child = cmark_node_first_child(node); child != nullptr;
         child = cmark_node_next(child))
        copy.children.push_back(copy_markdown(child, depth + 1));
    return copy;
}

}  // namespace

MarkdownNode parse_markdown(std::string_view markdown) {
    cmark_gfm_core_extensions_ensure_registered();
    const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
        cmark_parser_new(CMARK_OPT_FOOTNOTES | CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE),
        cmark_parser_free);
    for (const char* name : {"table", "strikethrough"})
        cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
    cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
    const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root(
        cmark_parser_finish(parser.get()), cmark_node_free);
    return copy_markdown(root.get(), 0);
}

}  // namespace judge
