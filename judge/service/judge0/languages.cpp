#include "service/judge0/languages.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/log.hpp"
#include "prepare/doctor.hpp"

namespace judge::service::judge0 {
namespace {

constexpr std::string_view table_text =
#include "judge0_languages.yaml.inc"
    ;

std::vector<LanguageRow> read_rows() {
    std::vector<LanguageRow> rows;
    for (const Yaml& row : Yaml::parse(table_text, "judge0_languages.yaml").items()) {
        for (const Yaml& id : row["ids"].items()) {
            rows.push_back({std::llround(id.whole_number(1, 1000).value()), row["language"].text(),
                            row["name"].text(), row["file"].text(), row["compiled"].flag(false),
                            row["flags"] ? std::optional(row["flags"].texts()) : std::nullopt,
                            row["compile"].texts(), row["run"].texts(),
                            row["scripts"].flag(false)});
        }
    }
    return rows;
}

// The first run of digits and dots that has both.
std::string version_in(std::string line) {
    std::ranges::replace_if(line, [](char byte) { return !is_digit(byte) && byte != '.'; }, ' ');
    for (const std::string& word : split_words(line)) {
        if (is_digit(word.front()) && is_digit(word.back()) && word.find('.') != std::string::npos)
            return word;
    }
    return "";
}

// Each set of flags has its own precompiled header, of over 100 MB, so clients get only a few.
bool suits_precompiled_header(const std::string& option) {
    return has({"-O0", "-O1", "-O2", "-O3", "-Wall", "-Wextra", "-lm"}, option) ||
           option.starts_with("-std=");
}

}  // namespace

std::string LanguageRow::name_with(const std::string& version) const {
    return replace_all(name, "*", version.empty() ? "unknown" : version);
}

const std::vector<LanguageRow>& language_rows() {
    static const std::vector<LanguageRow> rows = read_rows();
    return rows;
}

const LanguageRow* find_row(std::int64_t id) {
    const auto found = std::ranges::find(language_rows(), id, &LanguageRow::id);
    return found == language_rows().end() ? nullptr : &*found;
}

toolchain::Language language_for(const LanguageRow& row, const toolchain::LanguageTable& table,
                                 const Strings& options, bool has_compile_script) {
    toolchain::Language language = row.is_scripts
                                       ? toolchain::Language{.code = row.language, .name = row.name}
                                       : table.find(row.language);
    language.flags = row.flags.value_or(language.flags);
    append(language.flags, options);
    language.static_flags.clear();  // Judge0 links as its caller's options say.
    if (!row.compile.empty()) language.compile = row.compile;
    if (!row.run.empty()) language.run = row.run;
    if (row.is_multi_file() ? !has_compile_script : !row.is_compiled) language.compile.clear();
    // Judge0 shows all of /usr.
    language.expose = {"/usr/share/zoneinfo"};
    if (row.is_multi_file()) language.expose.emplace_back("/usr/share/cmake*");
    if (!std::ranges::all_of(options, suits_precompiled_header)) language.common_header.clear();
    return language;
}

std::string version_of(const std::string& code, grade::Context& context) try {
    if (std::ranges::count(language_rows(), code, &LanguageRow::language) == 0) return "";
    toolchain::Compiler& compiler = context.compiler();
    const toolchain::Language& language = compiler.languages().find(code);
    // Some compilers take seconds to say it.
    const auto entry = context.cache().find_or_make(
        "version", sha256(compiler.identity_of(language)), [&](int folder) {
            const LanguageReport report = prepare::examine_language(language, true, context);
            write_file_at(folder, "text", version_in(report.version));
            return report.available;
        });
    return entry ? try_read_at(entry->hold->get(), "text").value_or("") : "";
} catch (const JudgeError& error) {
    log::warning("the version of " + code + " is unknown: " + error.what());
    return "";
}

}  // namespace judge::service::judge0
