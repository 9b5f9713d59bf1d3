// Judge0's language ids, from judge0_languages.yaml.
#pragma once

#include "grade/context.hpp"

namespace judge::service::judge0 {

/// Judge0 has retired the ids up to this one.
constexpr std::int64_t last_archived_id = 42;

/// judge0_languages.yaml explains the fields.
struct LanguageRow {
    std::int64_t id = 0;
    std::string language;
    std::string name;
    std::string file;
    bool is_compiled = false;
    std::optional<Strings> flags;
    Strings compile;
    Strings run;
    bool is_scripts = false;

    /// It has no source of its own, but a `run` script and perhaps a `compile` script.
    bool is_multi_file() const { return file.empty(); }
    std::string name_with(const std::string& version) const;
};

const std::vector<LanguageRow>& language_rows();
/// Null for an id that is not in the table.
const LanguageRow* find_row(std::int64_t id);

/// The row of languages.yaml with Judge0's flags, and then `options`. With `has_compile_script`, a
/// multi-file program is compiled.
toolchain::Language language_for(const LanguageRow& row, const toolchain::LanguageTable& table,
                                 const Strings& options, bool has_compile_script);

/// Such as `12.2.0`. Empty if it cannot be told, or if no id stands for the language.
std::string version_of(const std::string& code, grade::Context& context);

}  // namespace judge::service::judge0
