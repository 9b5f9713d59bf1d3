#include "authoring/export/scan.hpp"

#include <algorithm>

#include "package/names.hpp"
#include "toolchain/languages/table.hpp"

namespace judge::authoring {

std::string data_file_of(const Source& program) {
    const toolchain::LanguageTable languages;
    for (const SourceFile& file : program.files) {
        const bool is_code = !languages.claimant(file.name).empty() ||
                             package::is_header(file.name) || suffix_of(file.name) == ".inc" ||
                             has({"build", "run"}, file.name);
        if (!is_code && program.mentions({'"' + file.name + '"', "'" + file.name + "'"}))
            return file.name;
    }
    return "";
}

bool has_subfolder(const std::vector<SourceFile>& files) {
    return std::ranges::any_of(
        files, [](const SourceFile& file) { return file.name.find('/') != std::string::npos; });
}

}  // namespace judge::authoring
