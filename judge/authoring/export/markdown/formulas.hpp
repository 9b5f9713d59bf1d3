// Sets a statement's formulas aside, so that the Markdown parser does not read their `|`, `*`, `_`
// and `\` as its own.
#pragma once

#include "base/text.hpp"

namespace judge::authoring {

struct Formula {
    /// As it was typed, with its dollar signs.
    std::string source;
    std::string body;
    bool is_display = false;
};

class Formulas {
public:
    /// Text, and the formula that follows it, if any.
    struct Piece {
        std::string_view text;
        const Formula* formula = nullptr;
    };

    /// The lines of `markdown` end in LF.
    explicit Formulas(std::string_view markdown);

    /// The statement, with a placeholder for each formula.
    const std::string& markdown() const { return markdown_; }
    /// Whether some `$` is neither part of a formula, nor escaped, nor code, nor next to a number.
    bool has_unpaired_dollar() const { return has_unpaired_dollar_; }
    /// Whether something looks like a formula, but has no dollar signs around it.
    bool has_other_notation() const { return has_other_notation_; }

    /// Cuts a part of `markdown()` at its placeholders.
    std::vector<Piece> pieces(std::string_view text) const;
    /// A part of `markdown()` as it was typed.
    std::string restore(std::string_view text) const;

private:
    std::string markdown_;
    std::vector<Formula> formulas_;
    bool has_unpaired_dollar_ = false;
    bool has_other_notation_ = false;
};

}  // namespace judge::authoring
