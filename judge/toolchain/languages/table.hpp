// The language table: languages.yaml, and the user's own file laid over it.
#pragma once

#include <mutex>

#include "base/yaml.hpp"
#include "exec/runner.hpp"
#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// `$JUDGE_LANGUAGES`, or else judge/languages.yaml among the user's settings if it is there.
std::optional<fs::path> find_user_table();

/// From the code of a language to that of the one to use in its place.
using Substitutes = std::map<std::string, std::string>;

/// Safe for use by several threads.
class LanguageTable {
public:
    /// Throws an InputError for a mistake in the user's file.
    explicit LanguageTable(const std::optional<fs::path>& user_file = find_user_table());

    /// In the table's order.
    Strings codes() const;
    /// By code or by name. Throws a LanguageError.
    const Language& find(const std::string& code) const;
    /// The language that the source states, or else the one that most of its files are in.
    const Language& language_of(const Source& source, exec::Role role = exec::Role::submission,
                                const Substitutes& substitutes = {}) const;
    /// The code of the first language that uses this file's suffix, or nothing. The rows that yield
    /// are left out.
    std::string claimant(const std::string& file_name) const;
    /// Likewise among the rows that yield: those that came after version 1 of the table. They give
    /// way to every other row, so that what had a language before them keeps it.
    std::string yielding_claimant(const std::string& file_name) const;
    /// The codes of the other rows, in the table's order.
    Strings unyielding_codes() const;

private:
    /// Parsing YAML is slow and most runs need one language, so a row waits until it is asked for.
    struct Row {
        std::string code;
        std::string_view built_in;
        Yaml own;
        /// Known without parsing. A variant's are only those that it lists itself.
        Strings claims;
        Strings yielding_claims;
        bool yields = false;
        mutable std::optional<Language> language;
    };

    void add_built_in_rows();
    std::string first_to_claim(const std::string& file_name, Strings Row::* claims) const;
    void add_user_rows(const fs::path& file);
    const Language& language_in(const Row& row) const;
    Language parse(const Row& row) const;

    std::vector<Row> rows_;
    /// Recursive, since a variant asks for its base.
    mutable std::recursive_mutex mutex_;
};

}  // namespace judge::toolchain
