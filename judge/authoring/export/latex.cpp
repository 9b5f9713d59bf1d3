#include "authoring/export/latex.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <set>
#include <utility>

#include "authoring/export/markdown/escaper.hpp"
#include "authoring/export/markdown/html.hpp"
#include "authoring/export/markdown/table.hpp"
#include "base/encoding.hpp"
#include "base/markdown.hpp"

namespace judge::authoring {
namespace {

std::string percent_decoded(std::string_view address) {
    std::string name;
    for (std::size_t at = 0; at < address.size(); ++at) {
        unsigned char byte = 0;
        const char* digits = address.data() + at + 1;
        const bool is_encoded = address[at] == '%' && at + 2 < address.size() &&
                                std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        name += is_encoded ? static_cast<char>(byte) : address[at];
        if (is_encoded) at += 2;
    }
    return name;
}

class LatexWriter {
public:
    LatexWriter(std::string_view markdown, const Strings& files)
        : formulas_(markdown), document_(parse_markdown(formulas_.markdown())), files_(files) {
        for (const MarkdownNode& node : document_.children) {
            if (node.kind == MarkdownNode::Kind::footnote)
                footnotes_[std::to_string(footnotes_.size() + 1)] = &node;
        }
    }

    LatexStatement write(std::string_view title) {
        if (formulas_.has_unpaired_dollar())
            escaper_.note("a $ that starts no whole formula is printed as a dollar sign.");
        if (formulas_.has_other_notation())
            escaper_.note(
                "\\(, \\[, \\begin and ```math are printed as text. Put a formula between $ or "
                "$$.");
        std::string text = "\\problemname{" + escaper_.text(title) + "}\n\n";
        text += children(document_, {});
        return {text, escaper_.notes(), renamed_pictures_};
    }

private:
    // What LaTeX allows depends on what a node is inside.
    struct Context {
        int list_depth = 0;
        /// Inside a command's braces or a table, where `verbatim` and displayed formulas fail.
        bool in_argument = false;
        bool in_table = false;
    };

    std::string children(const MarkdownNode& parent, Context context) {
        std::string latex;
        Strings open_tags;
        for (const MarkdownNode& node : parent.children) {
            Context inner = context;
            inner.in_argument = context.in_argument || !open_tags.empty();
            latex += node.kind == MarkdownNode::Kind::html ? html(node.text, open_tags, context)
                                                           : render(node, inner);
            if (parent.kind == MarkdownNode::Kind::document) latex += footnote_texts();
        }
        return latex + std::string(open_tags.size(), '}');
    }

    std::string command(const std::string& name, const MarkdownNode& node, Context context) {
        context.in_argument = true;
        return "\\" + name + "{" + children(node, context) + "}";
    }

    std::string render(const MarkdownNode& node, Context context) {
        using Kind = MarkdownNode::Kind;
        switch (node.kind) {
            case Kind::paragraph:
                return children(node, context) + "\n\n";
            case Kind::heading:
                return command(node.number > 2 ? "subsection*" : "section*", node, context) +
                       "\n\n";
            case Kind::quote:
            case Kind::bullet_list:
            case Kind::ordered_list:
                return list(node, context);
            case Kind::code_block:
                return code_block(formulas_.restore(node.text), context);
            case Kind::html_block: {
                Strings open_tags;
                const std::string latex = html(node.text, open_tags, context);
                return std::string(trim(latex)) + std::string(open_tags.size(), '}') + "\n\n";
            }
            case Kind::rule:
                return "\\noindent\\rule{\\linewidth}{0.4pt}\n\n";
            case Kind::table:
                return table(node, context);
            case Kind::text:
                return text(node.text, context);
            case Kind::soft_break:
                return "\n";
            case Kind::line_break:
                return line_break;
            case Kind::code:
                return escaper_.code(formulas_.restore(node.text));
            case Kind::emphasis:
                return command("emph", node, context);
            case Kind::strong:
                return command("textbf", node, context);
            case Kind::strikethrough:
                return command("sout", node, context);
            case Kind::link:
                return link(node, context);
            case Kind::image: {
                const std::string latex = picture(node.text, context);
                return latex.empty() ? children(node, context) : latex;
            }
            case Kind::footnote_mark:
                return footnote_mark(node.text);
            case Kind::footnote:
                return "";
            case Kind::too_deep:
                escaper_.note("text that is nested too deeply is left out.");
                return "";
            default:
                return children(node, context);
        }
    }

    std::string text(std::string_view markdown, Context context) {
        std::string latex;
        for (const Formulas::Piece& piece : formulas_.pieces(markdown)) {
            std::string words(piece.text);
            for (const std::string placeholder : {"{{nextsample}}", "{{remainingsamples}}"}) {
                if (words.find(placeholder) == words.npos) continue;
                words = replace_all(words, placeholder, "");
                escaper_.note(placeholder +
                              " is left out, as the legacy format puts all samples at the end.");
            }
            if (words.find("}}", words.find("{{")) != words.npos)
                escaper_.note("a {{name}} that is no constant is printed as it was typed.");
            latex += escaper_.text(words);
            if (piece.formula != nullptr)
                latex += escaper_.formula(*piece.formula, !context.in_argument);
        }
        return latex;
    }

    // LaTeX takes a quotation for a list too.
    std::string list(const MarkdownNode& node, Context context) {
        constexpr int deepest = 4;
        if (++context.list_depth > deepest) {
            escaper_.note("lists and quotations more than four deep are printed as paragraphs.");
            return children(node, context);
        }
        if (node.kind == MarkdownNode::Kind::quote)
            return "\\begin{quote}\n" + children(node, context) + "\\end{quote}\n";
        const bool is_ordered = node.kind == MarkdownNode::Kind::ordered_list;
        // Inner lists would count in letters, and stop at z.
        const bool has_labels = is_ordered && (node.number != 1 || context.list_depth > 1);
        const std::string environment = is_ordered ? "{enumerate}\n" : "{itemize}\n";
        std::string latex = "\\begin" + environment;
        int number = node.number;
        for (const MarkdownNode& item : node.children) {
            latex += has_labels ? "\\item[" + std::to_string(number++) + ".] " : "\\item{} ";
            latex.append(trim(children(item, context))).append("\n");
        }
        return latex + "\n\\end" + environment;
    }

    std::string code_block(std::string_view code, Context context) {
        Strings lines = split(code, '\n');
        for (std::string& line : lines) {
            for (auto tab = line.find('\t'); tab != line.npos; tab = line.find('\t', tab))
                line.replace(tab, 1, 4 - tab % 4, ' ');
        }
        const std::string text = join(lines, "\n");
        const bool is_ascii = std::ranges::all_of(
            text, [](char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~'); });
        if (is_ascii && !context.in_argument && text.find("\\end{verbatim}") == text.npos)
            return "\\begin{verbatim}\n" + text + "\n\\end{verbatim}\n";
        for (std::string& line : lines) line = "\\mbox{" + escaper_.code(line) + "}";
        return "\\begin{flushleft}\n" + join(lines, "\\\\\n") + "\n\\end{flushleft}\n";
    }

    std::string table(const MarkdownNode& node, Context context) {
        context.in_argument = context.in_table = true;
        std::vector<Strings> rows;
        for (const MarkdownNode& row : node.children) {
            Strings& cells = rows.emplace_back();
            for (const MarkdownNode& cell : row.children) cells.push_back(children(cell, context));
            cells.resize(node.text.size());
        }
        return latex_table(node.text, rows);
    }

    // The address is shown, since statements are printed.
    std::string link(const MarkdownNode& node, Context context) {
        const std::string address = formulas_.restore(node.text);
        const std::string label = node.children.size() == 1 ? node.children.front().text : "";
        if (label == node.text && !label.empty()) return escaper_.code(address);
        const std::string latex = children(node, context);
        return address.empty() ? latex : latex + " (" + escaper_.code(address) + ")";
    }

    // Empty if LaTeX cannot show it.
    std::string picture(std::string_view address, Context context) {
        std::string name = formulas_.restore(address);
        if (!has(files_, name))
            name = std::filesystem::path(percent_decoded(name)).lexically_normal();
        const std::string suffix = to_lower(std::filesystem::path(name).extension().string());
        const bool is_there = has(files_, name);
        if (!is_there || !has({".png", ".jpg", ".jpeg", ".pdf"}, suffix)) {
            escaper_.note("the picture " + escape_line(formulas_.restore(address)) +
                          " is left out, as " +
                          (is_there ? "LaTeX shows only PNG, JPEG and PDF."
                                    : "it is not in the statement's folder."));
            return "";
        }
        const bool is_plain =
            name.ends_with(suffix) && std::ranges::all_of(name, [](char byte) {
                return is_letter_or_digit(byte) ||
                       std::string_view("-_./").find(byte) != std::string_view::npos;
            });
        if (!is_plain) {
            const auto index = std::ranges::find(files_, name) - files_.begin();
            std::string copy = "picture-" + std::to_string(index + 1) + suffix;
            while (has(files_, copy)) copy.insert(0, "new-");
            name = renamed_pictures_[name] = copy;
        }
        return std::string("\\includegraphics[width=") + (context.in_table ? "0.2" : "0.6") +
               "\\textwidth]{" + name + "}";
    }

    // A footnote's text waits for the end of its block, since a table or a footnote would lose it.
    std::string footnote_mark(const std::string& number) {
        if (footnotes_.contains(number) && marked_.insert(number).second)
            waiting_.push_back(number);
        return "\\mbox{\\footnotemark[" + number + "]}";
    }

    std::string footnote_texts() {
        std::string latex;
        while (!waiting_.empty()) {
            for (const std::string& number : std::exchange(waiting_, {})) {
                const std::string body = children(*footnotes_.at(number), {.in_argument = true});
                latex += "\\footnotetext[" + number + "]{" + std::string(trim(body)) + "}\n\n";
            }
        }
        return latex;
    }

    // `open_tags` are those whose commands still need a closing brace.
    std::string html(std::string_view source, Strings& open_tags, Context context) {
        static const std::map<std::string, std::string> commands{
            {"b", "textbf"},   {"strong", "textbf"},     {"i", "emph"},
            {"em", "emph"},    {"code", "texttt"},       {"tt", "texttt"},
            {"kbd", "texttt"}, {"u", "underline"},       {"s", "sout"},
            {"del", "sout"},   {"sub", "textsubscript"}, {"sup", "textsuperscript"}};
        std::string latex;
        for (const HtmlToken& token : html_tokens(source)) {
            if (token.tag.empty()) {
                latex +=
                    text(token.text, {.in_argument = context.in_argument || !open_tags.empty()});
            } else if (token.tag == "br") {
                latex += line_break;
            } else if (token.tag == "img") {
                if (!token.closes) latex += picture(token.text, context);
            } else if (!commands.contains(token.tag)) {
                escaper_.note("the HTML tag <" + token.tag + "> is left out.");
                if (token.closes && has({"td", "th"}, token.tag)) latex += " ";
                if (token.closes && has({"tr", "li", "p", "div"}, token.tag)) latex += line_break;
            } else if (!token.closes) {
                open_tags.push_back(token.tag);
                latex += "\\" + commands.at(token.tag) + "{";
            } else if (!open_tags.empty()) {
                open_tags.pop_back();
                latex += "}";
            }
        }
        return latex;
    }

    // The box gives LaTeX a line to end, even at the start of a paragraph.
    static constexpr const char* line_break = "\\mbox{}\\newline{}";

    Formulas formulas_;
    MarkdownNode document_;
    const Strings& files_;
    LatexEscaper escaper_;
    std::map<std::string, const MarkdownNode*> footnotes_;
    std::set<std::string> marked_;
    Strings waiting_;
    std::map<std::string, std::string> renamed_pictures_;
};

}  // namespace

LatexStatement markdown_to_latex(std::string_view title, std::string_view markdown,
                                 const Strings& files) {
    if (markdown.starts_with(utf8_mark)) markdown.remove_prefix(utf8_mark.size());
    const std::string text = replace_all(replace_all(markdown, "\r\n", "\n"), "\r", "\n");
    return LatexWriter(text, files).write(title);
}

}  // namespace judge::authoring
