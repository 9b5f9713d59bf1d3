#include "toolchain/languages/detection.hpp"

#include <algorithm>

#include "sandbox/host/spawn.hpp"
#include "toolchain/languages/unsupported.hpp"

namespace judge::toolchain {
namespace {

bool says_python2(const SourceFile& file) {
    const std::string_view line = first_line(file.contents.view().substr(0, 256));
    return line.starts_with("#!") && line.find("python2") != std::string_view::npos;
}

std::string unsupported_claimant(const SourceFile& file, Strings UnsupportedLanguage::* suffixes) {
    const std::string suffix = suffix_of(file.name);
    for (const UnsupportedLanguage& language : unsupported_languages()) {
        if (has(language.*suffixes, suffix)) return language.code;
    }
    return "";
}

// Declarations and Qt's translations have TypeScript's suffix.
bool is_no_source(const SourceFile& file) {
    if (suffix_of(file.name) != ".ts") return false;
    const std::string_view text = trim(file.contents.view());
    return file.name.ends_with(".d.ts") || text.starts_with("<?xml") ||
           text.starts_with("<!DOCTYPE") || text.starts_with("<TS");
}

// Prolog has clauses with `:-`. In Perl, those two marks come only after others that are its own.
bool is_prolog(const SourceFile& file) {
    if (suffix_of(file.name) != ".pl") return false;
    const std::string_view text = file.contents.view();
    if (text.starts_with("#!")) return first_line(text).find("perl") == std::string_view::npos;
    bool has_clause = false;
    for (const std::string& line : split(text, '\n')) {
        const std::string_view words = trim(line);
        if (words.starts_with("use ") || words.starts_with("my ") || words.starts_with("sub "))
            return false;
        const std::string_view head = words.substr(0, words.find(":-"));
        has_clause = has_clause ||
                     (head.size() < words.size() && head.find_first_of("$#;{\"'/=") == head.npos);
    }
    return has_clause;
}

// Shell scripts lie beside programs of every language, so they count only if nothing else does.
bool is_shell_script(const SourceFile& file) {
    return suffix_of(file.name) == ".sh";
}

// Unsupported languages count, or a Haskell program's helper script would be graded in its place.
std::string most_claimed(const Source& source, const LanguageTable& table) {
    std::map<std::string, int> counts;
    bool python2 = false;
    for (const SourceFile& file : source.files) {
        std::string code = table.claimant(file.name);
        python2 = python2 || (code == "python3" && says_python2(file));
        if (code.empty()) code = unsupported_claimant(file, &UnsupportedLanguage::extensions);
        if (code.empty() && !is_shell_script(file) && !is_no_source(file))
            code = table.yielding_claimant(file.name);
        if (!code.empty()) ++counts[code];
    }
    if (counts.empty()) {
        for (const SourceFile& file : source.files) {
            std::string code = unsupported_claimant(file, &UnsupportedLanguage::weak_extensions);
            if (is_shell_script(file)) code = table.yielding_claimant(file.name);
            if (code.empty() && says_python2(file)) code = "python2";
            if (!code.empty()) return code;
        }
        return "";
    }
    Strings order = table.unyielding_codes();
    for (const auto& [code, count] : counts) order.push_back(code);
    const std::string best = *std::max_element(
        order.begin(), order.end(),
        [&counts](const auto& left, const auto& right) { return counts[left] < counts[right]; });
    // Perl shares its suffix.
    if (best == "prolog" && !has(table.codes(), best) &&
        std::ranges::none_of(source.files, is_prolog))
        return "perl";
    return python2 && best == "python3" ? "python2" : best;
}

const Language& find_or_stand_in(const std::string& wanted, const LanguageTable& table) {
    const Language& language = table.find(wanted);
    if (is_on_path(language)) return language;
    for (const std::string& code : table.codes()) {
        const Language& other = table.find(code);
        // A user may well make python2 a variant, and it is no stand-in.
        if (other.variant_of == language.code && code != "python2" && is_on_path(other)) {
            return other;
        }
    }
    return language;
}

}  // namespace

bool is_on_path(const Language& language) {
    const auto exists = [](const std::string& name) {
        return !sandbox::find_on_path(name).empty();
    };
    return std::all_of(language.tools.begin(), language.tools.end(), [&](const Tool& tool) {
        return std::any_of(tool.programs.begin(), tool.programs.end(), exists);
    });
}

const Language& detect_language(const Source& source, exec::Role role, const LanguageTable& table) {
    const std::string code = most_claimed(source, table);
    if (has(table.codes(), code)) return find_or_stand_in(code, table);
    refuse_if_unsupported(code, source.path.string());
    throw LanguageError(
        source.path.string(), "unknown language: none that we know uses this suffix",
        (role == exec::Role::submission
             ? "Name the language with --language, one of: "
             : "Put it in a folder with a 'run' script, or give it the suffix of one of: ") +
            join(table.codes(), ", "));
}

bool is_stray_file(const Source& source, const LanguageTable& table) {
    return !fs::is_directory(source.path) && most_claimed(source, table).empty() &&
           !source.files.front().contents.view().starts_with("#!");
}

bool has_program_suffix(const std::string& name, const LanguageTable& table) {
    return !most_claimed({.files = {{name, Bytes()}}}, table).empty();
}

bool is_source_in(const Language& language, const SourceFile& file, const LanguageTable& table) {
    std::string code = table.claimant(file.name);
    if (code.empty() && is_no_source(file)) return false;
    if (has(language.extensions, fs::path(file.name).extension().native())) return true;
    if (code.empty()) code = table.yielding_claimant(file.name);
    if (code.empty()) return false;
    return code == language.code || code == language.variant_of ||
           table.find(code).variant_of == language.code ||
           (code == "python3" && language.code == "python2");
}

void refuse_if_unsupported(const std::string& code, const std::string& subject) {
    for (const UnsupportedLanguage& language : unsupported_languages()) {
        if (language.code != code) continue;
        throw LanguageError(subject, "is " + language.name + ", which this judge lacks",
                            "Add '" + code + "' to your own language table: see docs/languages.md");
    }
}

}  // namespace judge::toolchain
