#include "authoring/export/markdown/formulas.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/markdown.hpp"

namespace judge::authoring {
namespace {

// A placeholder is this, an index and `$`. U+FDD0 is reserved for a program's own use, and the
// dollar signs make emphasis next to a formula start and end as it would have.
constexpr std::string_view placeholder_start = "$\uFDD0";

// Finds where code and formulas end. A first parse, formulas and all, tells it the blocks.
class FormulaScanner {
public:
    explicit FormulaScanner(std::string_view text) : text_(text) {
        for (std::size_t at = 0; at < text.size(); at = line_end(at) + 1) lines_.push_back({at});
        mark_blocks(parse_markdown(text));
        for (std::size_t index = lines_.size(), end = text.size(); index-- > 0;) {
            Line& line = lines_[index];
            line.block_end = end;
            if (line.starts_block || is_blank(line.start)) end = line.start;
        }
    }

    /// The length of the code, escape or address at `at`, in which `$` means nothing; or 0.
    std::size_t literal_length(std::size_t at) const {
        if (line_of(at).is_code) return line_end(at) + 1 - at;
        const std::string_view rest = ahead(at, line_of(at).block_end);
        if (rest.starts_with('\\')) return 2;
        if (rest.starts_with('`')) return code_span_length(rest);
        if (rest.starts_with("<!--")) return through(rest, "-->");
        if (rest.starts_with("](") || rest.starts_with("<http"))
            return through(rest.substr(0, rest.find_first_of(" \n")), rest[0] == '<' ? ">" : ")");
        return 0;
    }

    std::optional<Formula> formula_at(std::size_t at) const {
        // Codeforces has three dollar signs for each one.
        const std::size_t dollars = text_.substr(at, 7).find_first_not_of('$');
        const std::size_t width =
            dollars == 3 || dollars == 6 ? dollars : std::min<std::size_t>(dollars, 2);
        const bool is_display = width % 2 == 0;
        if (width == 1 && follows_price(at)) return std::nullopt;
        const std::string_view rest =
            ahead(at, is_display ? display_limit(at) : line_of(at).block_end);
        const std::size_t close = closing_dollar(rest, rest.substr(0, width));
        if (close == rest.npos || (width == 1 && is_price(rest, close))) return std::nullopt;
        return Formula{std::string(rest.substr(0, close + width)),
                       without_quote_marks(rest.substr(width, close - width), at), is_display};
    }

private:
    struct Line {
        std::size_t start = 0;
        std::size_t block_end = 0;
        bool starts_block = false;
        bool is_code = false;
    };

    void mark_blocks(const MarkdownNode& node) {
        using enum MarkdownNode::Kind;
        const auto first = static_cast<std::size_t>(node.first_line);
        if (first >= 1 && first <= lines_.size()) lines_[first - 1].starts_block = true;
        if (node.kind == code_block) {
            // An unclosed fence's last line is given as the one that ends its list or quotation.
            const auto count = static_cast<std::size_t>(std::ranges::count(node.text, '\n'));
            const std::size_t last =
                std::min({static_cast<std::size_t>(node.last_line), first + count, lines_.size()});
            for (std::size_t line = first; line <= last; ++line) lines_[line - 1].is_code = true;
        }
        if (node.kind == paragraph || node.kind == heading || node.kind == row) return;
        for (const MarkdownNode& child : node.children) mark_blocks(child);
    }

    const Line& line_of(std::size_t at) const {
        return *std::prev(std::ranges::upper_bound(lines_, at, {}, &Line::start));
    }

    std::size_t line_end(std::size_t at) const {
        return std::min(text_.find('\n', at), text_.size());
    }

    bool is_blank(std::size_t at) const {
        return text_.find_first_not_of(" \t>", at) >= line_end(at);
    }

    // Bounded, so that a text full of unclosed marks takes linear time.
    std::string_view ahead(std::size_t at, std::size_t end) const {
        constexpr std::size_t longest_bytes = 8192;
        return text_.substr(at, std::min(end - at, longest_bytes));
    }

    // A line of a displayed formula may look like a list or a heading. It may be blank only if the
    // opening `$$` ends its line.
    std::size_t display_limit(std::size_t at) const {
        const std::string_view rest = ahead(at, text_.size());
        if (trim(first_line(rest)) == "$$") return text_.size();
        return at + std::min(rest.find("\n\n"), rest.size());
    }

    static std::size_t through(std::string_view text, std::string_view end) {
        const std::size_t found = text.find(end);
        return found == text.npos ? 0 : found + end.size();
    }

    static std::size_t code_span_length(std::string_view text) {
        const auto run = [text](std::size_t at) {
            return std::min(text.find_first_not_of('`', at), text.size()) - at;
        };
        const std::size_t width = run(0);
        for (auto at = text.find('`', width); at != text.npos; at = text.find('`', at + run(at))) {
            if (run(at) == width) return at + width;
        }
        return width;
    }

    // As in MathJax, one between braces does not count: `$\text{if $x$}$` is one formula.
    static std::size_t closing_dollar(std::string_view text, std::string_view mark) {
        int depth = 0;
        for (std::size_t at = mark.size(); at < text.size() && depth >= 0; ++at) {
            if (depth == 0 && text.substr(at).starts_with(mark)) return at;
            if (depth == 0 && text[at] == '`') break;
            if (text[at] == '{') ++depth;
            if (text[at] == '}') --depth;
            if (text[at] == '\\') ++at;
        }
        return text.npos;
    }

    // "$5 or $10", and "$5 for $n$ days".
    static bool is_price(std::string_view text, std::size_t close) {
        if (!is_digit(text[1]) || close + 1 == text.size()) return false;
        const char next = text[close + 1];
        return is_digit(next) || (is_space(text[close - 1]) && (is_letter(next) || next == '\\'));
    }

    // "5$ or 10$".
    bool follows_price(std::size_t at) const {
        return at > 0 && is_digit(text_[at - 1]) &&
               text_.substr(at + 1, 1).find_first_of(" \n,.") == 0;
    }

    // Blank lines go too, since TeX takes them for the end of a paragraph.
    std::string without_quote_marks(std::string_view body, std::size_t at) const {
        if (body.find('\n') == body.npos) return std::string(body);
        const std::string_view opening = text_.substr(line_of(at).start);
        const auto depth =
            std::ranges::count(opening.substr(0, opening.find_first_not_of(" >")), '>');
        std::string kept(first_line(body));
        for (const std::string& line : split(body.substr(body.find('\n') + 1), '\n')) {
            std::string_view rest = trim(line);
            for (auto left = depth; left > 0 && rest.starts_with('>'); --left)
                rest = trim(rest.substr(1));
            if (!rest.empty()) kept.append("\n").append(rest);
        }
        return is_space(body.back()) ? kept + "\n" : kept;
    }

    std::string_view text_;
    std::vector<Line> lines_;
};

bool starts_other_notation(std::string_view text) {
    return std::ranges::any_of(std::array{"\\(", "\\[", "\\begin{", "```math\n"},
                               [text](const char* mark) { return text.starts_with(mark); });
}

}  // namespace

Formulas::Formulas(std::string_view markdown) {
    const FormulaScanner scanner(markdown);
    for (std::size_t at = 0; at < markdown.size();) {
        std::size_t length = scanner.literal_length(at);
        has_other_notation_ |= starts_other_notation(markdown.substr(at));
        if (length == 0 && markdown[at] == '$') {
            if (auto formula = scanner.formula_at(at)) {
                markdown_.append(placeholder_start).append(std::to_string(formulas_.size()) + "$");
                at += formula->source.size();
                formulas_.push_back(std::move(*formula));
                continue;
            }
            const std::string_view around = markdown.substr(at == 0 ? 0 : at - 1, 3);
            if (std::ranges::none_of(around, is_digit)) has_unpaired_dollar_ = true;
            if (markdown.substr(at).starts_with("$$")) length = 2;
        }
        length = std::max<std::size_t>(length, 1);
        markdown_ += markdown.substr(at, length);
        at += length;
    }
}

std::vector<Formulas::Piece> Formulas::pieces(std::string_view text) const {
    std::vector<Piece> found;
    for (auto at = text.find(placeholder_start); at != text.npos;
         at = text.find(placeholder_start)) {
        const std::string_view rest = text.substr(at + placeholder_start.size());
        std::size_t index = formulas_.size();
        const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), index).ptr;
        const std::string_view after = rest.substr(static_cast<std::size_t>(end - rest.data()));
        const bool is_ours = index < formulas_.size() && after.starts_with('$');
        found.push_back(is_ours ? Piece{text.substr(0, at), &formulas_[index]}
                                : Piece{text.substr(0, at + 1)});
        text = is_ours ? after.substr(1) : text.substr(at + 1);
    }
    found.push_back({text});
    return found;
}

std::string Formulas::restore(std::string_view text) const {
    std::string typed;
    for (const Piece& piece : pieces(text))
        typed.append(piece.text).append(piece.formula != nullptr ? piece.formula->source : "");
    return typed;
}

}  // namespace judge::authoring
