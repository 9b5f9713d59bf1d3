// Unpacks a .zip or .kpp. No entry can be written outside its folder in the cache.
#pragma once

#include "cache/cache.hpp"
#include "model/source.hpp"

namespace judge::package {

/// Below an unpacked archive's entry in the cache.
constexpr const char* unpacked_folder = "files";

/// Names that are not UTF-8 are read in `code_page`, or if that is empty, as code page 437, which
/// keeps them distinct. Throws an InputError for an archive that is damaged, unsafe or past a
/// limit.
cache::Entry unpack(const fs::path& archive, const cache::Cache& cache,
                    const std::string& code_page = "");

struct ZipLimits {
    std::size_t files = 0;
    std::uint64_t file_bytes = 0;
    std::uint64_t total_bytes = 0;
};

/// For a small zip that is in memory, which `origin` names in messages. It may hold no link. A
/// folder comes as an empty file whose name ends in a slash.
std::vector<SourceFile> read_zip(std::string_view bytes, const std::string& origin,
                                 const ZipLimits& limits);

/// Whether some name in it was read as code page 437 for want of better knowledge.
bool has_guessed_names(const cache::Entry& unpacked);
std::string guessed_names_warning(const fs::path& archive);

}  // namespace judge::package
