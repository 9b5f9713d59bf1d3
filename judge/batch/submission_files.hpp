// The files and folders that people handed in, with archives opened and litter left out.
#pragma once

#include "cache/cache.hpp"
#include "model/source.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::batch {

struct SubmissionFile {
    enum class Kind { folder, program, other, unreadable };

    Kind kind = Kind::other;
    std::string name;
    fs::path path;
    /// Of a folder or an archive, by name.
    std::vector<SubmissionFile> children;
    /// Why it is unreadable.
    std::string error;
    /// Keeps an archive's files in the cache.
    std::shared_ptr<const void> hold;
    /// The names of hidden programs in it, and of hidden folders of programs. They are no children.
    Strings hidden_work;
    /// Set if its own name, or that of a folder above it, may be shown wrongly.
    std::string warning;
    /// What installers and build tools have put in it, by name. These are no children either.
    std::map<std::string, fs::path> made_by_tools;
    /// It seems to hold a program, but has no language's suffix.
    bool is_misnamed_program = false;

    /// Its name without the suffix, unless it is a real folder.
    std::string stem() const;
    bool holds_a_program() const;
    /// Whether `file` is this, or lies below it.
    bool contains(const SubmissionFile& file) const;
    /// The only folder in it, if there is nothing else beside that which could be a submission.
    const SubmissionFile* sole_folder() const;
};

struct SubmissionFileRules {
    const cache::Cache& cache;
    const toolchain::LanguageTable& languages;
    /// The user has named the language, so a file with no suffix, or `.txt`, can be a program.
    bool language_is_named = false;
    /// Files of the judge's own, such as the results.
    std::vector<fs::path> left_out;
    std::string zip_encoding;
};

/// Throws an InputError if `path` itself cannot be read.
SubmissionFile read_submission_files(const fs::path& path, const SubmissionFileRules& rules);

/// Empty if the file cannot be read, or is vast. Grading it will say why.
Bytes text_or_nothing(const SubmissionFile& file);

/// All the files of a folder, as one submission. Throws an InputError.
Source source_of_folder(const SubmissionFile& folder);

}  // namespace judge::batch
