// Turns a Markdown statement into LaTeX, for the legacy format.
#pragma once

#include <string>
#include <string_view>

namespace judge::authoring {

std::string escape_latex(std::string_view text);

/// Knows headings, lists, code, emphasis, mathematics, links and images. Tables are shown as they
/// were typed, and anything else as plain text.
std::string markdown_to_latex(std::string_view markdown);

}  // namespace judge::authoring
