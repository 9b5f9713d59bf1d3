// How a source is laid out for its compiler: under which names, and where it starts.
#pragma once

#include "base/file_names.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::toolchain {

struct Layout {
    std::vector<SourceFile> files;
    /// The names of those that the compiler is to be given.
    Strings sources;
    /// The file that holds the program's start. Empty if the language's commands never ask.
    std::string entry;
    /// For Java and Kotlin.
    std::string main_class;
    /// The source's own files, without those that the problem lays over them.
    std::vector<FileNames::Name> names;
    /// The author's name for the file that starts, if there were several to choose from.
    std::string chosen_entry;
};

/// Throws a LanguageError, rather than guess, if several files could be the start.
Layout lay_out(const Source& source, const Language& language, const LanguageTable& table,
               const IncludedFiles& included = {}, exec::Role role = exec::Role::submission,
               const std::optional<Grader>& grader = {});

}  // namespace judge::toolchain
