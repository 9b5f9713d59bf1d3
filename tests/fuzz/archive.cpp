// Unpacking a zip.
#include "package/archive.hpp"

#include <fnmatch.h>

#include "base/error.hpp"
#include "base/units.hpp"
#include "fuzzer.hpp"
#include "scratch.hpp"

void fuzz(std::string_view bytes) {
    using namespace judge;
    const TempFolder& folder = empty_scratch();
    write_file_at(folder.fd(), "a.zip", bytes);
    const cache::Cache cache(folder.path(), mib);
    for (const char* code_page : {"", "CP932"}) {
        try {
            package::unpack(folder.path() / "a.zip", cache, code_page);
        } catch (const InputError& error) {
            require(std::string_view(error.what()).find("a.zip: ") != std::string_view::npos,
                    "a refusal names the file");
        }
    }
    for (const fs::path& found : fs::recursive_directory_iterator(folder.path())) {
        const fs::path place = found.lexically_relative(folder.path());
        const auto matches = [&place](const char* pattern) {
            return ::fnmatch(pattern, place.c_str(), FNM_PATHNAME | FNM_EXTMATCH) == 0;
        };
        require(
            matches("@(a.zip|judge-cache-1)") || matches("*/@(entries|tmp|lock|size)") ||
                matches("*/entries/package-*") ||
                matches("*/entries/*/@(.contents|names-guessed)") ||
                ::fnmatch("*/entries/*/files", place.c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0,
            "nothing lands outside the archive's own folder");
    }
}
