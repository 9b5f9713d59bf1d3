// Markdown as a tree. cmark-gfm parses; its headers stay in markdown.cpp.
#pragma once

#include "base/text.hpp"

namespace judge {

struct MarkdownNode {
    enum class Kind {
        document,
        paragraph,
        heading,
        quote,
        bullet_list,
        ordered_list,
        item,
        code_block,
        html_block,
        rule,
        table,
        row,
        cell,
        footnote,
        text,
        soft_break,
        line_break,
        code,
        html,
        emphasis,
        strong,
        strikethrough,
        link,
        image,
        footnote_mark,
        /// Stands for nodes that are nested too deeply to be read.
        too_deep
    };

    Kind kind = Kind::document;
    /// The literal text, a link's target, a footnote mark's number, or a table's `l`, `c` or `r`
    /// for each column.
    std::string text;
    /// A heading's level, or the number of a list's first item.
    int number = 0;
    /// Counted from 1.
    int first_line = 0;
    int last_line = 0;
    std::vector<MarkdownNode> children;
};

/// The footnotes are the document's last children, in the order of their numbers.
MarkdownNode parse_markdown(std::string_view markdown);

}  // namespace judge
