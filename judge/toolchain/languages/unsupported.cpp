#include "toolchain/languages/unsupported.hpp"

namespace judge::toolchain {
namespace {

constexpr std::string_view unsupported_list =
#include "unsupported.txt.inc"
    ;

std::vector<UnsupportedLanguage> read_list() {
    std::vector<UnsupportedLanguage> languages;
    for (const std::string& line : split(unsupported_list, '\n')) {
        if (line.empty() || line.starts_with('#')) continue;
        const Strings fields = split(line + " ", ':');
        UnsupportedLanguage language{.code = fields.at(0), .name = std::string(trim(fields.at(1)))};
        for (const std::string& suffix : split_words(fields.at(2))) {
            if (suffix.starts_with('[')) {
                language.weak_extensions.push_back(suffix.substr(1, suffix.size() - 2));
            } else {
                language.extensions.push_back(suffix);
            }
        }
        languages.push_back(std::move(language));
    }
    return languages;
}

}  // namespace

const std::vector<UnsupportedLanguage>& unsupported_languages() {
    static const std::vector<UnsupportedLanguage> languages = read_list();
    return languages;
}

}  // namespace judge::toolchain
