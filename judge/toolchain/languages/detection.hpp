// Tells a source's language from its files.
#pragma once

#include "toolchain/languages/table.hpp"

namespace judge::toolchain {

/// Whether each of its tools can be found. None is run.
bool is_on_path(const Language& language);

/// The language of most of the files; in a tie, the first in the table. Throws a LanguageError.
const Language& detect_language(const Source& source, exec::Role role, const LanguageTable& table);

/// Whether it is a lone file that is neither a script nor in any language, even one that we lack.
bool is_stray_file(const Source& source, const LanguageTable& table);

/// Whether some language, even one that we lack, uses this file's suffix.
bool has_program_suffix(const std::string& name, const LanguageTable& table);

/// Whether a compiler of `language` is to be given this file.
bool is_source_in(const Language& language, const SourceFile& file, const LanguageTable& table);

/// Throws a LanguageError about `subject` if `code` is among the unsupported languages.
void refuse_if_unsupported(const std::string& code, const std::string& subject);

}  // namespace judge::toolchain
