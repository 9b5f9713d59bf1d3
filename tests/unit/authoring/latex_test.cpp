// Markdown statements as LaTeX.
#include "authoring/export/latex.hpp"

#include "support/catch.hpp"

namespace judge::authoring {
namespace {

LatexStatement converted(std::string_view markdown) {
    return markdown_to_latex("T", markdown, {"a_b.png", "a b%.png", "v.svg"});
}

void check_latex(std::string_view markdown, const std::string& latex, const char* note = "") {
    CAPTURE(markdown);
    const LatexStatement statement = converted(markdown);
    CHECK(trim(statement.text) == trim("\\problemname{T}\n\n" + latex));
    if (*note == '\0') {
        CHECK(statement.notes.empty());
    } else {
        CHECK_THAT(join(statement.notes, "\n"), contains(note));
    }
}

std::string tabular(const std::string& columns, const std::string& rows) {
    return "\\begin{center}\n\\begin{tabular}{" + columns + "}\n\\hline\n" + rows +
           "\\end{tabular}\n\\end{center}\n";
}

TEST_CASE("a formula is not read as Markdown", "[latex]") {
    for (const char* text :
         {"$$\n|a - b|\n$$", "$$\na\n- b\n=\n# c\n$$", "$a*b*c$ and $x_1, y_1$", "$ a $",
          R"($\{a\}$$\$$)", R"($\text{if $x_1$}$)", "$a +\nb$", "$a<b$ and $c>d$", "$[a](b)$"})
        check_latex(text, replace_all(text, "#", "\\#"));
    check_latex("$$\na\n\nb\n$$", "$$\na\nb\n$$");
}

TEST_CASE("formulas stand in headings, emphasis, lists and quotations", "[latex]") {
    check_latex("### On $a_i$ $$b$$", R"(\subsection*{On $a_i$ $\displaystyle b$})");
    check_latex("**$a*b$** _$c_1$_ ~~$d$~~", R"(\textbf{$a*b$} \emph{$c_1$} \sout{$d$})");
    check_latex("- $$\n  |a|\n  $$\n- [b]",
                "\\begin{itemize}\n\\item{} $$\n|a|\n$$\n\\item{} [b]\n\n\\end{itemize}");
    check_latex("> $$\n> a\n> > b\n> $$", "\\begin{quote}\n$$\na\n> b\n$$\n\n\\end{quote}");
}

TEST_CASE("a table keeps its alignment and the bars in its formulas", "[latex]") {
    check_latex("Text\n| $|s|$ | b | c |\n|---|:-:|--:|\n| $|a - b|$ | `x\\|y` | 5% |\n| [1] |\n",
                "Text\n\n" + tabular("|l|c|r|", R"($|s|$ & b & c \\ \hline
$|a - b|$ & \texttt{x\textbar{}y} & 5\% \\ \hline
[1] &  &  \\ \hline
)"));
}

TEST_CASE("a wide table wraps, and a long one repeats its header", "[latex]") {
    CHECK_THAT(converted("|a|b|\n|-|-|\n|1|" + std::string(200, 'x') + "|").text,
               contains(R"({|p{0.01\linewidth}|p{0.57\linewidth}|})"));
    const std::string rows = replace_all(std::string(41, 'x'), "x", "|x|\n");
    CHECK_THAT(converted("|h|\n|-|\n" + rows).text,
               contains(tabular("|l|", "h \\\\ \\hline\nx \\\\ \\hline\n")));
}

TEST_CASE("dollars in code, escaped dollars and prices start no formula", "[latex]") {
    check_latex("`$a` and `$b`, $c$", R"(\texttt{\$a} and \texttt{\$b}, $c$)");
    check_latex(R"(\$a and \$b)", R"(\$a and \$b)");
    check_latex("$5 or $10 for $n$ days", R"(\$5 or \$10 for $n$ days)");
    check_latex("```\n$$ a\n```\n$$b$$", "\\begin{verbatim}\n$$ a\n\\end{verbatim}\n$$b$$");
    check_latex("    $a\n$b$", "\\begin{verbatim}\n$a\n\\end{verbatim}\n$b$");
    check_latex("a $b\n\nc$ d", "a \\$b\n\nc\\$ d", "dollar sign");
    check_latex("$a^{b$", R"(\$a\textasciicircum{}\{b\$)", "dollar sign");
}

TEST_CASE("other sites' formulas are converted or noted", "[latex]") {
    check_latex("$$$n$$$, $$$|a - b|$$$. $$$$$$c_1$$$$$$", "$n$, $|a - b|$. $$c_1$$");
    check_latex("5$ and 6$, 2$x$", R"(5\$ and 6\$, 2$x$)");
    check_latex(R"(\(x\) and \[y\])", "(x) and [y]", "printed as text");
    check_latex("```math\nx\n```", "\\begin{verbatim}\nx\n\\end{verbatim}", "printed as text");
    CHECK_THAT(converted(R"(\begin{align}x\end{align})").notes.at(0), contains("printed as text"));
}

TEST_CASE("what only MathJax takes is respelt or noted", "[latex]") {
    check_latex(R"($a \lt b \ltimes 5%$)", R"($a < b \ltimes 5\%$)");
    check_latex(R"($\texttt{a_b} ≤ c_d$)", R"($\texttt{a\_b} \le  c_d$)");
    check_latex(R"($$\begin{align}a&=b\end{align}$$)", R"(\begin{align*}a&=b\end{align*})");
    check_latex(R"($\begin{align}a&=b\end{align}$)", R"($\begin{aligned}a&=b\end{aligned}$)");
    check_latex(R"($$a\\b$$)", R"($$\begin{gathered}{}a\\b\end{gathered}$$)");
    check_latex(R"($$a\tag{1}$$)", R"(\[a\tag{1}\])");
    check_latex(R"($\[l, r\] \* 2$)", "$[l, r] * 2$");
    check_latex(R"($\cancel{a}$)", "${}{a}$", "\\cancel is left out");
}

TEST_CASE("special characters are escaped in text, code, links and the title", "[latex]") {
    check_latex(
        R"(a#%&_{}~^\\ &lt; ≤ é)",
        R"(a\#\%\&\_\{\}\textasciitilde{}\textasciicircum{}\textbackslash{} \textless{} \ensuremath{\le} é)");
    check_latex("`--a  b`", R"(\texttt{-{}-a \ b})");
    check_latex("[a_b](http://x/$a%20#b) $c$", R"(a\_b (\texttt{http://x/\$a\%20\#b}) $c$)");
    check_latex("<http://x/a_b>", R"(\texttt{http://x/a\_b})");
    check_latex("a\x01\xFF", "a", "control characters");
    check_latex("語", "語", "pdfLaTeX refuses");
    CHECK(markdown_to_latex("A & B", "", {}).text == "\\problemname{A \\& B}\n\n");
}

TEST_CASE("a code block cannot end its own environment", "[latex]") {
    check_latex("```\n\\end{verbatim}\n```", R"(\begin{flushleft}
\mbox{\texttt{\textbackslash{}end\{verbatim\}}}
\end{flushleft})");
}

TEST_CASE("a picture is shown, renamed or noted", "[latex]") {
    check_latex("![x](./a_b.png 'Title')", R"(\includegraphics[width=0.6\textwidth]{a_b.png})");
    check_latex("![x](a%20b%25.png)", R"(\includegraphics[width=0.6\textwidth]{picture-2.png})");
    CHECK(converted("![x](<a b%.png>)").renamed_pictures.at("a b%.png") == "picture-2.png");
    check_latex("![a map](v.svg)", "a map", "v.svg is left out");
    check_latex("![a map](http://x/a.png)", "a map", "not in the statement's folder");
}

TEST_CASE("a footnote is printed once, after its block", "[latex]") {
    check_latex("|a[^x]|\n|-|\n\nb[^x]\n\n[^x]: See $|a|$.",
                tabular("|l|", "a\\mbox{\\footnotemark[1]} \\\\ \\hline\n") +
                    "\\footnotetext[1]{See $|a|$.}\n\nb\\mbox{\\footnotemark[1]}");
    CHECK_THAT(converted("a[^x]\n\n[^x]: b[^y]\n\n[^y]: c[^x]").text,
               contains("\\footnotetext[2]{c\\mbox{\\footnotemark[1]}}"));
}

TEST_CASE("raw HTML keeps its text and simple formatting", "[latex]") {
    check_latex("a<sub>1</sub><br><b>c<!-- $ -->",
                R"(a\textsubscript{1}\mbox{}\newline{}\textbf{c})");
    check_latex("<center>\n$a<b$ &amp; *c* <img src='a_b.png'></center>",
                R"($a<b$ \& *c* \includegraphics[width=0.6\textwidth]{a_b.png})", "<center>");
    check_latex("<script>x</script>", "", "<script>");
}

TEST_CASE("placeholders for samples are left out with a note", "[latex]") {
    check_latex("a{{nextsample}}", "a", "{{nextsample}} is left out");
    check_latex("a{{remainingsamples}}", "a", "{{remainingsamples}} is left out");
    check_latex("{{n}}", R"(\{\{n\}\})", "no constant");
}

TEST_CASE("lists keep their numbers, and nest no deeper than LaTeX allows", "[latex]") {
    check_latex("3. a", "\\begin{enumerate}\n\\item[3.] a\n\n\\end{enumerate}");
    const auto four = [](const char* line) { return replace_all("xxxx", "x", line); };
    check_latex(">>>>> a", four("\\begin{quote}\n") + "a\n\n" + four("\\end{quote}\n"),
                "four deep");
    CHECK_THAT(join(converted(std::string(50'000, '>') + "a").notes, "\n"), contains("too deeply"));
}

TEST_CASE("CRLF and a byte-order mark change nothing", "[latex]") {
    check_latex("\uFEFF# A\r\n$$\r\nb\r\n$$\r\n", "\\section*{A}\n\n$$\nb\n$$");
}

}  // namespace
}  // namespace judge::authoring
