// Unpacks a .zip or .kpp into the cache. No entry can be written outside its folder there.
#pragma once

#include "cache/cache.hpp"

namespace judge::package {

/// Below an unpacked archive's entry in the cache.
constexpr const char* unpacked_folder = "files";

/// Names that are not UTF-8 are read in `code_page`, or if that is empty, as code page 437, which
/// keeps them distinct. Throws an InputError for an archive that is damaged, unsafe or past a
/// limit.
cache::Entry unpack(const fs::path& archive, const cache::Cache& cache,
                    const std::string& code_page = "");

/// Whether some name in it was read as code page 437 for want of better knowledge.
bool has_guessed_names(const cache::Entry& unpacked);
std::string guessed_names_warning(const fs::path& archive);

}  // namespace judge::package
