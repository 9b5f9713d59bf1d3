// Recognises Library Checker's problems, and finds what their repository shares among them.
#pragma once

#include <optional>

#include "base/files.hpp"

namespace judge::package::library_checker {

/// Whether a file called info.toml is Library Checker's, since unrelated files have that name too.
bool is_info_file(const fs::path& file);
bool is_problem(const fs::path& folder);

/// Whether it is the top of a repository, whose other folders are not problems.
bool is_repository(const fs::path& folder);

/// The nearest `common` in the problem's repository or the two folders above it. Nothing if the
/// problem has its own.
std::optional<fs::path> find_shared_common(const fs::path& problem);

}  // namespace judge::package::library_checker
