#include "batch/outline.hpp"

#include <algorithm>

#include "batch/file_roles.hpp"
#include "batch/script_imports.hpp"
#include "batch/source_text.hpp"
#include "package/names.hpp"
#include "toolchain/jvm/classes.hpp"

#include "model/c_like_text.hpp"

namespace judge::batch {
namespace {

bool is_word_byte(char byte) {
    return is_letter_or_digit(byte) || byte == '_' || (byte & 0x80) != 0;
}

bool says_any(std::string_view text, const Strings& phrases) {
    return std::ranges::any_of(
        phrases, [text](const std::string& phrase) { return text.find(phrase) != text.npos; });
}

// The words and marks of a language with braces.
Strings tokens_of(std::string_view text) {
    Strings tokens;
    while (!text.empty()) {
        std::size_t length = is_space(text[0]) ? 1 : non_code_length(text);
        if (length == 0) {
            length = std::max<std::size_t>(
                std::ranges::find_if_not(text, is_word_byte) - text.begin(), 1);
            tokens.emplace_back(text.substr(0, length));
        }
        text.remove_prefix(length);
    }
    return tokens;
}

bool has_pair(const Strings& tokens, const Strings& pair) {
    return !std::ranges::search(tokens, pair).empty();
}

bool has_something_like_main(const Strings& tokens) {
    static const Strings slips = split_words("mai mainn maim mainf _main _tmain wmain winmain");
    return std::ranges::adjacent_find(tokens, [](const std::string& name, const std::string& next) {
               return next == "(" &&
                      (std::ranges::is_permutation(to_lower(name), std::string_view("main")) ||
                       has(slips, to_lower(name)));
           }) != tokens.end();
}

// `head` is a statement outside any function or class, up to its `;` or `{`.
void read_c_statement(const Strings& head, bool has_body, const std::string& scope,
                      Outline& outline) {
    const auto open = std::ranges::find(head, "(");
    if (open == head.end() || open == head.begin()) {
        if (outline.is_header && has_body && head.size() > 1 && has({"class", "struct"}, head[0]))
            outline.needed_names.insert(head[1]);
        return;
    }
    const std::string& name = open[-1];
    if (name == "main" || std::find(head.begin(), open, "=") != open) return;
    if (!has_body) {
        outline.needed_names.insert(name);
    } else if (!has(head, "static") && !has(head, "inline") && !has(head, "template")) {
        const bool is_member = open - head.begin() > 3 && open[-2] == ":";
        outline.defined_names.insert(is_member ? open[-4] : name);
        outline.definitions.insert(scope + join(head, " "));
    }
}

void read_c_statements(const Strings& tokens, Outline& outline) {
    Strings head;
    Strings namespaces;
    int depth = 0;
    for (const std::string& token : tokens) {
        if (depth > 0) {
            depth += static_cast<int>(token == "{") - static_cast<int>(token == "}");
            continue;
        }
        if (token != "{" && token != "}" && token != ";") {
            head.push_back(token);
            continue;
        }
        if (token == "}") {
            if (!namespaces.empty()) namespaces.pop_back();
        } else if (token == "{" &&
                   (head == Strings{"extern"} || (head.size() > 1 && head[0] == "namespace"))) {
            namespaces.push_back(head.back());
        } else {
            read_c_statement(head, token == "{", join(namespaces, " "), outline);
            depth = token == "{" ? 1 : 0;
        }
        head.clear();
    }
}

void read_c(const SourceFile& file, const SourceText& parts, Outline& outline) {
    const Strings tokens = tokens_of(file.contents.view());
    outline.family = ".c";
    outline.can_start = !outline.is_header && has_pair(tokens, {"main", "("});
    int conditions = 0;
    for (const std::string& line : split(parts.without_comments, '\n')) {
        const std::string_view name = included_by(line);
        if (!name.empty()) need_file(std::string(name.substr(1, name.size() - 2)), outline);
        if (trim(line).starts_with("#if")) ++conditions;
        if (trim(line).starts_with("#endif")) --conditions;
        // A module may keep a `main` for its own tests behind `#ifdef`.
        if (outline.can_start && conditions == 0 && holds_word(line, "main"))
            outline.must_start = true;
    }
    read_c_statements(tokens, outline);
    const std::string module = fs::path(original_name(file.name)).stem().native() + ".h";
    (outline.is_header ? outline.needed_names : outline.defined_names).insert(module);
    if (!outline.is_header) return;
    outline.defined_names.clear();
    outline.definitions.clear();
}

// Joins `a`, `.` and `b` into `a.b`.
Strings dotted_names(const Strings& tokens) {
    Strings names;
    for (const std::string& token : tokens) {
        if (!names.empty() && (token == "." || names.back().ends_with('.'))) {
            names.back() += token;
        } else {
            names.push_back(token);
        }
    }
    return names;
}

// Kotlin and Go call a function of another file by its name alone.
void read_functions(const Strings& tokens, Outline& outline) {
    for (std::size_t at = 1; at + 1 < tokens.size(); ++at) {
        if (tokens[at + 1] != "(" || tokens[at] == "main") continue;
        const bool defines = tokens[at - 1] == "fun" || tokens[at - 1] == "func";
        (defines ? outline.defined_names : outline.needed_names).insert(tokens[at]);
    }
}

void read_jvm(const SourceFile& file, toolchain::Classes dialect, Outline& outline) {
    const toolchain::JvmClasses classes = toolchain::find_classes(file, dialect);
    outline.can_start = classes.has_main;
    if (dialect == toolchain::Classes::java) outline.public_class = classes.public_type;
    outline.definitions = outline.defined_names = {classes.all.begin(), classes.all.end()};
    const Strings tokens = tokens_of(file.contents.view());
    if (dialect == toolchain::Classes::kotlin) read_functions(tokens, outline);
    const Strings names = dotted_names(tokens);
    std::set<std::string> packages;
    if (!has(names, "package")) packages.insert("");
    for (std::size_t at = 1; at < names.size(); ++at) {
        if (names[at - 1] == "package") packages.insert(names[at] + ".");
        if (names[at].ends_with(".*")) packages.insert(names[at].substr(0, names[at].size() - 1));
    }
    for (const std::string& name : std::set(names.begin(), names.end())) {
        // A nested class of its own hides another file's class of that name.
        const std::string first = name.substr(0, name.find('.'));
        if (std::ranges::any_of(classes.all, [&first](const std::string& own) {
                return own.ends_with("$" + first);
            }))
            continue;
        std::string start;
        for (const std::string& part : split(name, '.')) {
            start += (start.empty() ? "" : ".") + part;
            if (start != first) outline.needed_names.insert(start);
            for (const std::string& package : packages)
                outline.needed_names.insert(package + start);
        }
    }
}

void need_python_module(const std::string& module, Outline& outline) {
    std::string path;
    for (const std::string& part : split(module, '.')) {
        if (part.empty()) continue;
        path += part;
        outline.needed_files.insert({path + ".py", path + "/__init__.py"});
        path += "/";
    }
}

void read_python(std::string_view text, Outline& outline) {
    outline.family = ".py";
    for (const std::string& line : split(text, '\n')) {
        for (std::string statement : split(line, ';')) {
            std::ranges::replace_if(
                statement, [](char byte) { return !is_word_byte(byte) && byte != '.'; }, ' ');
            const Strings words = split_words(statement);
            const auto import = std::ranges::find(words, "import");
            if (import == words.end()) continue;
            const bool is_from = import - words.begin() >= 2 && import[-2] == "from";
            const std::string package = is_from ? import[-1] + "." : "";
            need_python_module(package, outline);
            for (auto word = import + 1; word != words.end(); ++word) {
                if (word[-1] != "as") need_python_module(package + *word, outline);
            }
        }
    }
}

void read_javascript(std::string_view text, Outline& outline) {
    for (const std::string& module : modules_named_in(text)) {
        if (!module.starts_with('.')) continue;
        for (const char* end : {"", ".js", ".json", "/index.js"}) need_file(module + end, outline);
    }
    // It tells Node that `.js` files may use `import`.
    if (text.starts_with("import ") || says_any(text, {"\nimport "}))
        need_file("package.json", outline);
}

void read_rust_or_go(std::string_view text, Outline& outline) {
    const Strings tokens = tokens_of(text);
    outline.can_start = outline.must_start = has_pair(tokens, {"main", "("});
    if (outline.family == ".go") return read_functions(tokens, outline);
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at - 1] == "mod")
            outline.needed_files.insert({tokens[at] + ".rs", tokens[at] + "/mod.rs"});
    }
}

void read_pascal(const SourceFile& file, Outline& outline) {
    const Strings tokens = tokens_of(to_lower(file.contents.view()));
    outline.family = ".pas";
    outline.can_start = !has(tokens, "unit") || !has(tokens, "implementation");
    if (!outline.can_start)
        outline.defined_names = {to_lower(fs::path(original_name(file.name)).stem().native())};
    for (auto word = std::ranges::find(tokens, "uses"); word != tokens.end() && *word != ";";
         ++word)
        outline.needed_names.insert(*word);
}

void read_csharp(std::string_view text, Outline& outline) {
    const Strings tokens = tokens_of(text);
    outline.can_start = outline.must_start = has_pair(tokens, {"Main", "("});
    outline.needed_names = {tokens.begin(), tokens.end()};
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (has({"class", "struct", "interface", "enum"}, tokens[at - 1]) &&
            is_word_byte(tokens[at][0]))
            outline.defined_names.insert(tokens[at]);
    }
    if (!has(tokens, "partial")) outline.definitions = outline.defined_names;
}

void read_haskell(std::string_view text, Outline& outline) {
    for (const std::string& line : split(text, '\n')) {
        const Strings words = split_words(line.substr(0, line.find('(')));
        if (words.size() < 2) continue;
        if (words[0] == "import") outline.needed_names.insert(words.begin() + 1, words.end());
        if (line.starts_with("module ") && words[1] != "Main") outline.defined_names = {words[1]};
    }
    outline.definitions = outline.defined_names;
    outline.can_start = outline.must_start = outline.defined_names.empty();
}

}  // namespace

void need_file(const std::string& path, Outline& outline) {
    std::string end = fs::path(replace_all(path, "\\", "/")).lexically_normal();
    while (end.starts_with("../")) end.erase(0, 3);
    outline.needed_files.insert(end);
}

bool is_included_kind(const fs::path& file) {
    return package::is_header(file) || has({".hxx", ".tpp", ".ipp", ".inl"}, suffix_of(file));
}

Outline outline_of(const SourceFile& file) {
    static const Strings input = split_words(
        "input( stdin open(0 read( fileinput readFileSync readline scanf cin getchar System.in");
    static const Strings test_libraries{
        "import unittest", "from unittest", "import pytest", "def test_", "org.junit", "gtest/",
        "catch.hpp",       "catch2/",       "doctest.h",     "node:test", ".toBe(",    ".toEqual("};
    const std::string_view text = file.contents.view();
    const std::string suffix = suffix_of(file.name);
    const SourceText parts = split_source(file);
    Outline outline{.family = suffix,
                    .is_header = is_included_kind(file.name),
                    .reads_input = says_any(parts.without_comments, input),
                    .uses_test_library = says_any(text, test_libraries),
                    .strings = parts.strings};
    if (outline.is_header || has({".c", ".cc", ".cpp", ".cxx", ".c++"}, suffix)) {
        read_c(file, parts, outline);
    } else if (suffix == ".java" || suffix == ".kt") {
        read_jvm(file, suffix == ".kt" ? toolchain::Classes::kotlin : toolchain::Classes::java,
                 outline);
    } else if (suffix == ".rs" || suffix == ".go") {
        read_rust_or_go(text, outline);
    } else if (suffix == ".pas" || suffix == ".dpr") {
        read_pascal(file, outline);
    } else if (suffix == ".cs") {
        read_csharp(text, outline);
    } else if (suffix == ".hs") {
        read_haskell(text, outline);
    } else {
        outline.can_start = outline.is_script = true;
        read_script_imports(file, outline);
        if (suffix.starts_with(".py")) read_python(parts.code, outline);
        if (suffix == ".js") read_javascript(parts.without_comments, outline);
    }
    outline.means_to_start = outline.can_start && (!outline.is_script || outline.reads_input ||
                                                   says_any(text, {"__main__", "require.main"}));
    outline.has_faulty_main = !outline.can_start && has_something_like_main(tokens_of(text));
    for (const std::string& name : outline.defined_names) outline.needed_names.erase(name);
    return outline;
}

Strings modules_named_in(std::string_view text) {
    constexpr std::size_t longest_name = 200;
    Strings modules;
    for (const std::string_view word : {"require(", "import(", "import ", "from "}) {
        for (auto at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
            const std::string_view rest = trim(text.substr(at + word.size(), longest_name));
            if (rest.starts_with('"') || rest.starts_with('\''))
                modules.emplace_back(rest.substr(1, rest.find(rest[0], 1) - 1));
        }
    }
    return modules;
}

}  // namespace judge::batch
