// Writes text, code and MathJax's formulas so that LaTeX takes them, and notes what it cannot take.
#pragma once

#include "authoring/export/markdown/formulas.hpp"

namespace judge::authoring {

class LatexEscaper {
public:
    std::string text(std::string_view text);
    /// In a typewriter font, with every space and hyphen kept.
    std::string code(std::string_view text);
    /// `may_display` is false where a formula cannot have a line of its own, as in a table.
    std::string formula(const Formula& formula, bool may_display);

    void note(const std::string& sentence);
    Strings notes() const;

private:
    std::string take_character(std::string_view& text, bool in_formula);
    std::string take_command(std::string_view& text);
    std::string take_text_argument(std::string_view& text);
    std::string mathematics(std::string_view text);

    Strings notes_;
    Strings rare_characters_;
};

}  // namespace judge::authoring
