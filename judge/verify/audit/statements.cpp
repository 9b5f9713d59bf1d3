#include "verify/audit/statements.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/markdown.hpp"
#include "package/tree.hpp"

namespace judge::verify {
namespace {

constexpr const char* statement_fault = "statement-fault";

Strings statement_places(const Problem& problem) {
    if (problem.is_icpc()) return {"statement", "problem_statement"};
    if (problem.format == Format::polygon) return {"statements", "statement-sections"};
    if (problem.format == Format::library_checker) return {"task.md"};
    if (problem.is_olympiad()) return {"statement", "statements", "testo"};
    return {};
}

// Its folder also holds solutions' slides and the sources of pictures.
bool is_statement(const fs::path& file, const Problem& problem) {
    const std::string name = to_lower(file.filename().native());
    if (problem.is_icpc() && !name.starts_with("problem.")) return false;
    return has({".tex", ".md", ".pdf", ".html", ".typ"}, suffix_of(file)) &&
           !name.starts_with("tutorial");
}

std::string without_latex_comments(std::string_view text) {
    Strings lines = split(text, '\n');
    for (std::string& line : lines) {
        for (std::size_t index = 0; index < line.size(); ++index) {
            if (line[index] == '%') line.erase(index);
            if (index < line.size() && line[index] == '\\') ++index;
        }
    }
    return join(lines, "\n");
}

// What stands between each `open` and the next `close`.
Strings enclosed(std::string_view text, std::string_view open, std::string_view close) {
    Strings found;
    for (std::size_t start = text.find(open); start != text.npos;
         start = text.find(open, start + 1)) {
        const std::string_view rest = text.substr(start + open.size(), kib);
        if (rest.find(close) != rest.npos) found.emplace_back(rest.substr(0, rest.find(close)));
    }
    return found;
}

// The file is the first argument of \includegraphics, and the second of Kattis's \illustration.
Strings pictures_in_latex(const std::string& text) {
    Strings pictures;
    for (const auto& [command, place] :
         {std::pair("\\includegraphics", 0U), {"\\illustration", 1U}}) {
        for (std::size_t start = text.find(command); start != text.npos;
             start = text.find(command, start + 1)) {
            std::string_view rest =
                std::string_view(text).substr(start + std::strlen(command), kib);
            if (trim(rest).starts_with('['))
                rest.remove_prefix(std::min(rest.size(), rest.find(']')));
            const Strings arguments = enclosed(rest, "{", "}");
            // A name that a macro completes cannot be checked.
            if (arguments.size() > place &&
                arguments[place].find_first_of("\\#{") == std::string::npos)
                pictures.push_back(replace_all(trim(arguments[place]), "\"", ""));
        }
    }
    return pictures;
}

// In code, `{{x}}` is more likely a list within a list.
std::string prose_of(const MarkdownNode& node) {
    std::string prose = node.kind == MarkdownNode::Kind::text ? node.text : " ";
    for (const MarkdownNode& child : node.children) prose += prose_of(child);
    return prose;
}

void add_pictures(const MarkdownNode& node, Strings& pictures) {
    if (node.kind == MarkdownNode::Kind::image)
        pictures.push_back(replace_all(node.text, "%20", " "));
    if (node.kind == MarkdownNode::Kind::html || node.kind == MarkdownNode::Kind::html_block) {
        for (const std::string& tag :
             enclosed(node.text.starts_with("<!--") ? "" : node.text, "<img", ">"))
            append(pictures, enclosed(tag, "src=\"", "\""));
    }
    for (const MarkdownNode& child : node.children) add_pictures(child, pictures);
}

bool picture_exists(const std::string& name, const fs::path& statement, bool is_latex) {
    if (name.find_first_of(":@") != name.npos) return true;  // An address, or a template's part.
    const Strings suffixes =
        is_latex ? Strings{"", ".pdf", ".png", ".jpg", ".jpeg", ".PDF", ".PNG", ".JPG", ".eps"}
                 : Strings{""};
    return std::ranges::any_of(suffixes, [&](const std::string& suffix) {
        std::error_code ignored;
        // BAPCtools also looks in the problem's folder.
        const fs::path folder = statement.parent_path();
        return fs::exists(folder / (name + suffix), ignored) ||
               (is_latex && fs::exists(folder.parent_path() / (name + suffix), ignored));
    });
}

// In a formula, `x^{{n}}` is just a group within a group.
Strings constants_in(const std::string& text, bool is_latex) {
    Strings names = enclosed(text, "{{", "}}");
    std::erase_if(names, [&text](const std::string& name) {
        const auto is_name_part = [](char byte) {
            return is_letter_or_digit(byte) || byte == '_' || byte == '.';
        };
        const char before = text[std::max<std::size_t>(text.find("{{" + name + "}}"), 1) - 1];
        const bool is_argument =
            is_letter(before) || before == '^' || before == '_' || before == '}';
        return name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, is_name_part) ||
               (is_argument && std::ranges::count_if(name, is_letter) < 3);
    });
    if (is_latex) append(names, enclosed(text, "\\constant{", "}"));
    return names;
}

void audit_statement(const package::TreeEntry& file, const Problem& problem, Findings& findings) {
    const bool is_latex = suffix_of(file.path) == ".tex";
    if (!is_latex && suffix_of(file.path) != ".md") return;
    const Bytes saved = read_text(file.path);
    const std::string text =
        is_latex ? without_latex_comments(saved.view()) : std::string(saved.view());
    std::set<std::string> faults;
    const auto place_of = [&text](const std::string& part) {
        const std::size_t offset = text.find(part);
        return offset == text.npos ? "" : "line " + std::to_string(line_at(text, offset)) + " ";
    };
    Strings known;
    for (const auto& [sequence, value] : problem.constants) known.push_back(sequence);
    for (const std::string& name :
         problem.format == Format::icpc
             ? constants_in(is_latex ? text : prose_of(parse_markdown(text)), is_latex)
             : Strings()) {
        const std::string sequence = "{{" + name + "}}";
        if (has(known, sequence)) continue;
        faults.insert(place_of("{" + name + "}") + "uses the constant " + name +
                      ", which problem.yaml does not define. " +
                      suggest(sequence, known, "Add it under 'constants'."));
    }
    Strings pictures = is_latex ? pictures_in_latex(text) : Strings();
    if (!is_latex) add_pictures(parse_markdown(text), pictures);
    for (const std::string& picture : pictures) {
        if (picture_exists(picture, file.path, is_latex) ||
            text.find("\\graphicspath") != text.npos)
            continue;
        faults.insert(with_remedy(place_of(is_latex ? "{" + picture + "}" : picture) +
                                      "shows the picture " + picture + ", which does not exist" +
                                      (is_latex ? " as a PDF, PNG, JPEG or EPS" : ""),
                                  "Add it, or mend the name and its letter case"));
    }
    for (const std::string& fault : faults)
        findings.warning(statement_fault, {file.name, file.path}, fault);
}

// Lines that start with `>` are the submission's. A line `---` ends the first pass.
std::string submission_side_of(std::string_view dialogue) {
    std::string said;
    for (const std::string& line : split(dialogue, '\n')) {
        if (trim(line) == "---") break;
        if (line.starts_with('>')) said += line.substr(1) + "\n";
    }
    return said;
}

}  // namespace

void audit_statements(const Problem& problem, Findings& findings) {
    const Strings places = statement_places(problem);
    const package::Tree tree = package::Tree::of(problem);
    std::vector<package::TreeEntry> files;
    for (const std::string& place : places) {
        try {
            const auto path = tree.find(problem.folder, place);
            if (path && fs::is_directory(*path)) {
                std::ranges::copy(tree.list_files(*path), std::back_inserter(files));
            } else if (path) {
                files.push_back({*path, place});
            }
        } catch (const InputError& error) {
            return findings.warning(statement_fault, {place, problem.folder / place}, error.what());
        }
    }
    std::erase_if(files, [&](const auto& file) { return !is_statement(file.path, problem); });
    if (files.empty() && !places.empty()) {
        const std::string example = problem.format == Format::icpc ? "statement/problem.en.md"
                                    : problem.format == Format::icpc_legacy
                                        ? "problem_statement/problem.en.tex"
                                        : places.front();
        findings.warning(statement_fault, {"statement"},
                         with_remedy("there is no statement", "Add " + example));
    }
    for (const package::TreeEntry& file : files) audit_statement(file, problem, findings);
}

void audit_dialogues(VerifyContext& context, CheckerCalls& calls) {
    if (!traits_of(context.problem.task).has_dialogue) return;
    for (const Test& test : context.problem.tests) {
        const fs::path file = fs::path(test.input).replace_extension(".interaction");
        if (!test.sample || !fs::is_regular_file(file)) continue;
        const std::string said = submission_side_of(read_text(file).view());
        const TestResult result = calls.check(test, "dialogue " + sha256(said),
                                              [&said](const auto&) { return Bytes(said); });
        if (!result.has_failed()) continue;
        context.findings.warning(
            statement_fault, {test.name, file},
            with_remedy("the interactor rejects this sample dialogue: " + result.reason().jury,
                        "Copy a real one from 'judge run --samples --show-output'"));
    }
}

}  // namespace judge::verify
