#include "toolchain/languages/table.hpp"

#include <algorithm>

#include "toolchain/languages/detection.hpp"
#include "toolchain/languages/language_parser.hpp"

namespace judge::toolchain {
namespace {

constexpr std::string_view built_in_table =
#include "languages.yaml.inc"
    ;

bool is_code(std::string_view code) {
    return !code.empty() && std::all_of(code.begin(), code.end(), [](char byte) {
        return (byte >= 'a' && byte <= 'z') || is_digit(byte) || byte == '_' || byte == '-';
    });
}

}  // namespace

std::optional<fs::path> find_user_table() {
    if (fs::path named = environment("JUDGE_LANGUAGES"); !named.empty()) return named;
    return find_user_setting("languages.yaml");
}

LanguageTable::LanguageTable(const std::optional<fs::path>& user_file) {
    add_built_in_rows();
    if (user_file) add_user_rows(*user_file);
}

void LanguageTable::add_built_in_rows() {
    constexpr std::string_view extensions_key = "    extensions: [";
    for (std::string_view rest = built_in_table; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(line.size() + 1, rest.size()));
        if (line.starts_with("  ") && line.ends_with(':') && line[2] != ' ') {
            const bool yields =
                !rows_.empty() && (rows_.back().yields || rows_.back().code == "python2");
            Row& row = rows_.emplace_back();
            row.code = line.substr(2, line.size() - 3);
            row.yields = yields;
            row.built_in = rest.substr(0, rest.find("\n\n"));
        } else if (line.starts_with(extensions_key)) {
            const std::string_view list = line.substr(extensions_key.size());
            Row& row = rows_.back();
            (row.yields ? row.yielding_claims : row.claims) =
                split_words(replace_all(list.substr(0, list.find(']')), ",", ""));
        }
    }
}

void LanguageTable::add_user_rows(const fs::path& file) {
    const Yaml table = Yaml::load(file);
    check_keys(table, {"version", "languages"});
    if (const Yaml version = table["version"]; version.text() != "1") {
        version.fail(version ? "is not a version that this judge reads" : "is missing",
                     "Start the file with 'version: 1'");
    }
    for (const auto& entry : table["languages"].entries()) {
        const auto& [code, own] = entry;
        if (!is_code(code)) own.fail("is not a code", "Use lower-case letters, digits, - and _");
        auto same = std::ranges::find(rows_, code, &Row::code);
        // Tables of version 1 were written when these had no row to inherit from.
        if (same != rows_.end() && !same->own && (same->yields || code == "python2") && own &&
            (own["run"] || own["variant_of"])) {
            Row anew{.yielding_claims = std::move(same->yielding_claims)};
            rows_.erase(same);
            same = rows_.insert(rows_.end(), std::move(anew));
        }
        Row& row = same != rows_.end() ? *same : rows_.emplace_back();
        if (row.own) own.fail("is given twice", "Keep one of them");
        if (!own && row.built_in.empty()) own.fail("has no 'run' command", "Add one");
        row.code = code;
        row.own = own;
    }
    for (Row& row : rows_) {
        if (!row.own) continue;
        check_language(row.own, language_in(row));
        if (!row.own["extensions"]) continue;
        row.claims = row.language->extensions;
        if (row.yields) row.yielding_claims.clear();
    }
}

Language LanguageTable::parse(const Row& row) const {
    const Yaml built_in = Yaml::parse(row.built_in, "the built-in language " + row.code);
    Language language;
    if (const Yaml base = row.own["variant_of"].or_else(built_in["variant_of"])) {
        const auto found = std::find_if(rows_.begin(), rows_.end(), [&](const Row& other) {
            return &other == &row || other.code == base.text();
        });
        if (&*found == &row) {
            base.fail("'" + base.text() + "' is not a language that comes before this one",
                      "Name a built-in language, or one further up");
        }
        language = language_in(*found);
        language.variant_of = found->code;
    }
    language.code = row.code;
    language.name = row.code;
    parse_language(built_in, language);
    parse_language(row.own, language);
    if (row.own["static_flags"]) language.has_own_static_flags = true;
    return language;
}

const Language& LanguageTable::language_in(const Row& row) const {
    const std::lock_guard lock(mutex_);
    if (!row.language) row.language = parse(row);
    return *row.language;
}

Strings LanguageTable::codes() const {
    Strings found;
    for (const Row& row : rows_) found.push_back(row.code);
    return found;
}

const Language& LanguageTable::find(const std::string& code) const {
    const std::string wanted = to_lower(code);
    for (const Row& row : rows_) {
        if (row.code == wanted) return language_in(row);
    }
    for (const Row& row : rows_) {
        if (to_lower(language_in(row).name) == wanted) return language_in(row);
    }
    refuse_if_unsupported(wanted, "'" + code + "'");
    throw LanguageError("'" + code + "'", "unknown language",
                        suggest(code, codes(), "Use one of: " + join(codes(), ", ")));
}

Strings LanguageTable::unyielding_codes() const {
    Strings found;
    for (const Row& row : rows_) {
        if (!row.yields) found.push_back(row.code);
    }
    return found;
}

std::string LanguageTable::claimant(const std::string& file_name) const {
    return first_to_claim(file_name, &Row::claims);
}

std::string LanguageTable::yielding_claimant(const std::string& file_name) const {
    return first_to_claim(file_name, &Row::yielding_claims);
}

std::string LanguageTable::first_to_claim(const std::string& file_name,
                                          Strings Row::* claims) const {
    const std::string suffix = fs::path(file_name).extension();
    // As written first, since .C is C++ and .c is C.
    for (const std::string& spelling : {suffix, to_lower(suffix)}) {
        for (const Row& row : rows_) {
            if (has(row.*claims, spelling)) return row.code;
        }
    }
    return "";
}

const Language& LanguageTable::language_of(const Source& source, exec::Role role,
                                           const Substitutes& substitutes) const {
    const Language& own =
        source.language.empty() ? detect_language(source, role, *this) : find(source.language);
    if (const auto other = substitutes.find(own.code); other != substitutes.end())
        return find(other->second);
    return source.fallback_language.empty() || is_on_path(own) ? own
                                                               : find(source.fallback_language);
}

}  // namespace judge::toolchain
