// Turns a Markdown statement into LaTeX, for the legacy format. It uses only the packages that
// problemtools' class loads in both its pdfLaTeX and its LuaLaTeX versions.
#pragma once

#include <map>

#include "base/text.hpp"

namespace judge::authoring {

struct LatexStatement {
    std::string text;
    /// What could not be carried over, in whole sentences.
    Strings notes;
    /// Pictures whose names LaTeX cannot take, each with the name under which `text` needs a copy.
    std::map<std::string, std::string> renamed_pictures;
};

/// Reads CommonMark with tables, footnotes, strikethrough and formulas between dollar signs.
/// `files` are those in the statement's folder.
LatexStatement markdown_to_latex(std::string_view title, std::string_view markdown,
                                 const Strings& files);

}  // namespace judge::authoring
