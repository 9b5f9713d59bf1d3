// Reads the raw HTML in a Markdown statement, far enough to keep its text and simple formatting.
#pragma once

#include "base/text.hpp"

namespace judge::authoring {

struct HtmlToken {
    /// In lower case. Empty for text.
    std::string tag;
    bool closes = false;
    /// Text with its entities decoded, or the `src` of a tag.
    std::string text;
};

/// Comments, and what is inside `script` and `style`, are dropped.
std::vector<HtmlToken> html_tokens(std::string_view html);

}  // namespace judge::authoring
