// In which of a program's files it starts.
#pragma once

#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// The source with a usual entry name, such as main.py. Null if there is none.
const SourceFile* usual_entry(const std::vector<SourceFile>& sources, const Language& language);

/// The included source that imports the submission as the module `solution`. Null if none does.
const SourceFile* importer_of_solution(const std::vector<SourceFile>& included,
                                       const Language& language);

/// The source that a user means by a path, a file's name or a module's. Null if there is none.
const SourceFile* named_entry(const std::vector<SourceFile>& sources, const std::string& name);

/// The sources that could be the start, going by their names and then by what they hold.
std::vector<const SourceFile*> possible_entries(const std::vector<SourceFile>& sources,
                                                const Language& language);

}  // namespace judge::toolchain
