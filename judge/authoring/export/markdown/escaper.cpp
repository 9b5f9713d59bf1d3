#include "authoring/export/markdown/escaper.hpp"

#include <algorithm>
#include <map>

#include "base/encoding.hpp"

namespace judge::authoring {
namespace {

using Spellings = std::map<std::string_view, std::string_view>;

const Spellings& text_spellings() {
    static const Spellings spellings{{"\\", "\\textbackslash{}"},
                                     {"~", "\\textasciitilde{}"},
                                     {"^", "\\textasciicircum{}"},
                                     {"<", "\\textless{}"},
                                     {">", "\\textgreater{}"},
                                     {"|", "\\textbar{}"},
                                     {"`", "\\textasciigrave{}"},
                                     {"#", "\\#"},
                                     {"$", "\\$"},
                                     {"%", "\\%"},
                                     {"&", "\\&"},
                                     {"_", "\\_"},
                                     {"{", "\\{"},
                                     {"}", "\\}"},
                                     {"\u00A0", "~"},
                                     {"\u2009", "\\,"},
                                     {"\u202F", "\\,"},
                                     {"\u200B", ""},
                                     {"\uFEFF", ""}};
    return spellings;
}

// Signs that people type into statements, and that pdfLaTeX refuses.
const Spellings& sign_spellings() {
    static const Spellings spellings{
        {"≤", "\\le"}, {"≥", "\\ge"},    {"≠", "\\ne"},    {"≈", "\\approx"}, {"≡", "\\equiv"},
        {"−", "-"},    {"×", "\\times"}, {"⋅", "\\cdot"},  {"∞", "\\infty"},  {"∈", "\\in"},
        {"→", "\\to"}, {"←", "\\gets"},  {"⊕", "\\oplus"}, {"∑", "\\sum"},    {"π", "\\pi"}};
    return spellings;
}

// Commands of MathJax and KaTeX that LaTeX spells otherwise.
const Spellings& command_spellings() {
    static const Spellings spellings{{"lt", "<"},
                                     {"gt", ">"},
                                     {"bm", "\\boldsymbol"},
                                     {"coloneqq", ":="},
                                     {"mathscr", "\\mathcal"},
                                     {"N", "\\mathbb{N}"},
                                     {"Z", "\\mathbb{Z}"},
                                     {"Q", "\\mathbb{Q}"},
                                     {"R", "\\mathbb{R}"}};
    return spellings;
}

bool is_listed(std::string_view name, std::string_view names) {
    return !name.empty() && holds_word(names, name);
}

// The Latin alphabets, dashes and quotation marks.
bool is_in_latex_fonts(std::string_view character) {
    return character <= "\u017E" ||
           std::string_view("–—‘’‚“”„†•…€").find(character) != std::string_view::npos;
}

struct DisplayEnvironment {
    std::string name;
    /// The one that does the same inside a formula.
    std::string inner;
};

// MathJax takes these between dollar signs, and LaTeX does not.
const std::vector<DisplayEnvironment>& display_environments() {
    static const std::vector<DisplayEnvironment> environments{
        {"align", "aligned"},   {"alignat", "alignedat"}, {"eqnarray", "aligned"},
        {"gather", "gathered"}, {"equation", "gathered"}, {"multline", "gathered"}};
    return environments;
}

}  // namespace

void LatexEscaper::note(const std::string& sentence) {
    if (!has(notes_, sentence)) notes_.push_back(sentence);
}

Strings LatexEscaper::notes() const {
    Strings notes = notes_;
    if (!rare_characters_.empty())
        notes.push_back(
            "it has characters that pdfLaTeX refuses, and that LuaLaTeX prints only "
            "if its font has them: " +
            join(rare_characters_, " ") + ".");
    return notes;
}

std::string LatexEscaper::take_character(std::string_view& text, bool in_formula) {
    const std::size_t length = utf8_length(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
    text.remove_prefix(character.size());
    if (in_formula && character >= " " && character <= "~") return std::string(character);
    if (const auto sign = sign_spellings().find(character); sign != sign_spellings().end()) {
        const std::string command(sign->second);
        return in_formula ? command + " " : "\\ensuremath{" + command + "}";
    }
    if (const auto found = text_spellings().find(character); found != text_spellings().end())
        return std::string(found->second);
    if (length == 0 || escape_text(character) != character) {
        note("control characters, and bytes that are not UTF-8, are left out.");
        return "";
    }
    std::string kept(character);
    constexpr std::size_t most_shown = 5;
    if (!is_in_latex_fonts(kept) && rare_characters_.size() < most_shown &&
        !has(rare_characters_, kept))
        rare_characters_.push_back(kept);
    return in_formula && length > 1 ? "\\text{" + kept + "}" : kept;
}

std::string LatexEscaper::text(std::string_view text) {
    std::string latex;
    while (!text.empty()) latex += take_character(text, false);
    return latex;
}

std::string LatexEscaper::code(std::string_view text) {
    std::string latex;
    for (char previous = ' '; !text.empty();) {
        const char next = text.front();
        // TeX would join these pairs into one sign, or one space.
        if (next == previous && (next == '-' || next == ',' || next == '\'')) latex += "{}";
        if (next == previous && next == ' ') latex += '\\';
        latex += take_character(text, false);
        previous = next;
    }
    return "\\texttt{" + latex + "}";
}

// MathJax prints the `_` of `\text{a_b}`, and LaTeX stops at it.
std::string LatexEscaper::take_text_argument(std::string_view& text) {
    std::string latex;
    int depth = 0;
    bool in_formula = false;
    do {
        const char next = text.front();
        if (next == '\\' && in_formula) {
            latex += take_command(text);
        } else if (next == '\\') {
            latex += take_character(text, true);
            if (!text.empty()) latex += take_character(text, true);
        } else {
            if (next == '$') in_formula = !in_formula;
            depth += next == '{' ? 1 : next == '}' ? -1 : 0;
            const bool is_markup = std::string_view("${}~`").find(next) != std::string_view::npos;
            latex += take_character(text, in_formula || is_markup);
        }
    } while (depth > 0 && !text.empty());
    return latex;
}

std::string LatexEscaper::take_command(std::string_view& text) {
    std::size_t length = 1;
    while (length < text.size() && is_letter(text[length])) ++length;
    const std::string name(text.substr(1, length - 1));
    if (name.empty() && text.size() > 1 && utf8_length(text.substr(1)) == 1) length = 2;
    std::string command(text.substr(0, length));
    text.remove_prefix(length);
    // Authors escape these against Markdown parsers that know no formulas.
    if (has({"\\[", "\\]", "\\(", "\\)", "\\*"}, command)) return command.substr(1);
    if (const auto found = command_spellings().find(name); found != command_spellings().end())
        return std::string(found->second);
    if (is_listed(name,
                  "bbox bcancel cancel cancelto ce class cssId enclose mathtip require style "
                  "texttip toggle unicode xcancel")) {
        note("a formula's " + command + " is left out, as problemtools' LaTeX does not have it.");
        return "{}";
    }
    if (is_listed(name, "def let newcommand renewcommand DeclareMathOperator"))
        note("a formula has " + command + ", which in LaTeX does not reach other formulas.");
    return command;
}

std::string LatexEscaper::mathematics(std::string_view text) {
    std::string latex;
    while (!text.empty()) {
        if (text.front() == '\\') {
            const std::string command = take_command(text);
            latex += command;
            const bool takes_text = is_listed(std::string_view(command).substr(1),
                                              "text texttt textrm textbf textit textsf mbox");
            if (takes_text && text.starts_with('{')) latex += take_text_argument(text);
            continue;
        }
        // A comment on the last line would hide the closing dollar sign.
        const bool hides_end = text.front() == '%' && text.find('\n') == text.npos;
        const bool is_stray = text.front() == '#' && (text.size() == 1 || !is_digit(text[1]));
        if (hides_end || is_stray) latex += '\\';
        latex += take_character(text, true);
    }
    return latex;
}

std::string LatexEscaper::formula(const Formula& formula, bool may_display) {
    std::string body = mathematics(formula.body);
    const bool is_display = formula.is_display && may_display;
    for (const auto& [name, inner] : display_environments()) {
        const std::string starred = "{" + name + "*}";
        body = replace_all(body, "\\begin{" + name + "}", "\\begin" + starred);
        body = replace_all(body, "\\end{" + name + "}", "\\end" + starred);
        if (is_display && trim(body).starts_with("\\begin" + starred) &&
            trim(body).ends_with("\\end" + starred))
            return std::string(trim(body));
        body = replace_all(body, starred, "{" + inner + "}");
    }
    const auto holds = [&body](const char* part) { return body.find(part) != body.npos; };
    if (holds("\\\\") && !holds("\\begin") && !holds("\\substack")) {
        const std::string environment = holds("&") ? "{aligned}" : "{gathered}";
        body = "\\begin" + environment + "{}" + body + "\\end" + environment;
    }
    if (is_display) return holds("\\tag") ? "\\[" + body + "\\]" : "$$" + body + "$$";
    if (formula.is_display) return "$\\displaystyle " + body + "$";
    return body.empty() ? "" : "$" + body + "$";
}

}  // namespace judge::authoring
