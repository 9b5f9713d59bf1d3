// Recognises a folder that was made for another judge. Graded as plain pairs, it would lose its
// checker, limits and subtasks.
#pragma once

#include "package/read_options.hpp"

namespace judge::package {

/// `names` are the paths of the folder's files. Throws an InputError that names the judge and the
/// options that come nearest to its settings. With `--plain`, gives a warning instead.
std::optional<std::string> refuse_if_foreign(const fs::path& folder, const Strings& names,
                                             const ReadOptions& options);

}  // namespace judge::package
