// Gives programs a form that BAPCtools and problemtools build and start as this judge does.
#pragma once

#include "authoring/export/parts.hpp"

namespace judge::authoring {

enum class Duty { output_validator, other };

/// The files of a validator or a scorer. What cannot be helped becomes a note.
std::vector<SourceFile> portable_files(const Job& job, const Source& program, Duty duty);

/// The same for a solver, which may have no scripts. `name` is its path in the package.
std::vector<SourceFile> portable_solver_files(const Job& job, const Source& solver,
                                              const std::string& name);

/// The code of the language that this one is a variant of, or else its own.
std::string family_of(const std::string& code, const toolchain::LanguageTable& languages);

}  // namespace judge::authoring
