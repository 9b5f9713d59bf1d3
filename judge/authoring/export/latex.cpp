#include "authoring/export/latex.hpp"

#include <array>
#include <utility>

#include "base/text.hpp"

namespace judge::authoring {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

std::string inline_latex(std::string_view text);

// Takes a span such as `**bold**` off the start of the text, and gives what is inside it.
std::optional<std::string_view> take_span(std::string_view& text, std::string_view open,
                                          std::string_view close) {
    const std::size_t end = text.starts_with(open) ? text.find(close, open.size()) : nowhere;
    if (end == nowhere) return std::nullopt;
    const std::string_view inside = text.substr(open.size(), end - open.size());
    text.remove_prefix(end + close.size());
    return inside;
}

std::optional<std::string> take_link(std::string_view& text) {
    const bool is_image = text.starts_with('!');
    std::string_view rest = text.substr(is_image ? 1 : 0);
    const auto label = take_span(rest, "[", "]");
    const auto target = label ? take_span(rest, "(", ")") : std::nullopt;
    if (!target) return std::nullopt;
    text = rest;
    if (!is_image) return inline_latex(*label) + " (\\texttt{" + escape_latex(*target) + "})";
    return "\\includegraphics[width=0.6\\textwidth]{" +
           std::string(target->substr(0, target->find(' '))) + "}";
}

std::string take_inline(std::string_view& text) {
    for (const std::string mark : {"$$", "$"}) {
        if (const auto formula = take_span(text, mark, mark))
            return mark + std::string(*formula) + mark;
    }
    if (const auto code = take_span(text, "`", "`")) return "\\texttt{" + escape_latex(*code) + "}";
    if (text.size() > 1 && !is_space(text[1])) {
        if (const auto bold = take_span(text, "**", "**"))
            return "\\textbf{" + inline_latex(*bold) + "}";
        if (const auto stressed = take_span(text, "*", "*"))
            return "\\emph{" + inline_latex(*stressed) + "}";
    }
    if (auto link = take_link(text)) return *link;
    if (text.starts_with('\\') && text.size() > 1) text.remove_prefix(1);
    const std::string_view first = text.substr(0, 1);
    text.remove_prefix(1);
    return escape_latex(first);
}

std::string inline_latex(std::string_view text) {
    std::string latex;
    while (!text.empty()) latex += take_inline(text);
    return latex;
}

class Translator {
public:
    void add(std::string_view line) {
        const std::string_view text = trim(line);
        if (in_fence_ && !text.starts_with("```")) {
            latex_ += std::string(line) + "\n";
        } else if (text.starts_with("```")) {
            in_fence_ = !in_fence_;
            enter(in_fence_ ? "verbatim" : "");
        } else if (text.starts_with('|')) {
            enter("verbatim");
            latex_ += std::string(line) + "\n";
        } else if (text.starts_with('#')) {
            add_heading(text);
        } else if (!add_item(text)) {
            add_text(line);
        }
    }

    std::string finish() {
        enter("");
        return latex_;
    }

private:
    // Spans may cross lines, so text waits until its paragraph or item is whole.
    void flush() { latex_ += inline_latex(std::exchange(pending_, "")); }

    void enter(const std::string& environment) {
        flush();
        if (environment == environment_) return;
        if (!environment_.empty()) latex_ += "\\end{" + environment_ + "}\n";
        if (!environment.empty()) latex_ += "\\begin{" + environment + "}\n";
        environment_ = environment;
    }

    void add_heading(std::string_view text) {
        enter("");
        const std::size_t level = std::min(text.find_first_not_of('#'), text.size());
        latex_ += std::string(level > 2 ? "\\subsection*{" : "\\section*{") +
                  inline_latex(trim(text.substr(level))) + "}\n";
    }

    bool add_item(std::string_view text) {
        const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
        const std::string_view mark = text.substr(digits, 2);
        // A wrapped sentence may happen to start a line with a number and a full stop.
        const bool may_be_numbered =
            pending_.empty() || !environment_.empty() || text.starts_with("1.");
        if (digits > 0 ? mark != ". " || !may_be_numbered : mark != "- " && mark != "* ")
            return false;
        enter(digits > 0 ? "enumerate" : "itemize");
        latex_ += "\\item{} ";
        pending_ = std::string(text.substr(digits + 2)) + "\n";
        return true;
    }

    void add_text(std::string_view line) {
        const bool blank = trim(line).empty();
        if (environment_ == "verbatim" || (!blank && pending_.empty() && !is_space(line.front())))
            enter("");
        pending_ += std::string(line) + "\n";
        if (blank) flush();
    }

    std::string latex_;
    std::string pending_;
    std::string environment_;
    bool in_fence_ = false;
};

}  // namespace

std::string escape_latex(std::string_view text) {
    constexpr std::string_view spelt_out = "\\~^<>|";
    constexpr std::array names{"backslash", "asciitilde", "asciicircum", "less", "greater", "bar"};
    std::string latex;
    for (const char byte : text) {
        if (const std::size_t index = spelt_out.find(byte); index != nowhere) {
            latex += std::string("\\text") + names.at(index) + "{}";
            continue;
        }
        if (std::string_view("#$%&_{}").find(byte) != nowhere) latex += '\\';
        latex += byte;
    }
    return latex;
}

std::string markdown_to_latex(std::string_view markdown) {
    Translator translator;
    for (const std::string& line : split(markdown, '\n')) translator.add(line);
    return translator.finish();
}

}  // namespace judge::authoring
