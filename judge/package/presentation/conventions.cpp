#include "package/presentation/conventions.hpp"

namespace judge::package {

const std::map<std::string, std::string>& language_codes() {
    static const std::map<std::string, std::string> codes{
        {"arabic", "ar"},     {"armenian", "hy"},   {"azerbaijani", "az"}, {"belarusian", "be"},
        {"bulgarian", "bg"},  {"chinese", "zh"},    {"croatian", "hr"},    {"czech", "cs"},
        {"dutch", "nl"},      {"english", "en"},    {"estonian", "et"},    {"finnish", "fi"},
        {"french", "fr"},     {"georgian", "ka"},   {"german", "de"},      {"hebrew", "he"},
        {"hungarian", "hu"},  {"indonesian", "id"}, {"italian", "it"},     {"japanese", "ja"},
        {"kazakh", "kk"},     {"korean", "ko"},     {"kyrgyz", "ky"},      {"latvian", "lv"},
        {"lithuanian", "lt"}, {"persian", "fa"},    {"polish", "pl"},      {"portuguese", "pt"},
        {"romanian", "ro"},   {"russian", "ru"},    {"serbian", "sr"},     {"spanish", "es"},
        {"swedish", "sv"},    {"thai", "th"},       {"turkish", "tr"},     {"ukrainian", "uk"},
        {"uzbek", "uz"},      {"vietnamese", "vi"}};
    return codes;
}

std::string code_of_language(std::string_view name) {
    const auto found = language_codes().find(to_lower(name));
    return found == language_codes().end() ? "" : found->second;
}

std::string name_in_latex(std::string_view text) {
    constexpr std::string_view command = "\\problemname{";
    const std::size_t start = text.find(command);
    if (start == std::string_view::npos) return "";
    const std::string_view line = first_line(text.substr(start + command.size()));
    return std::string(trim(line.substr(0, line.rfind('}'))));
}

Bytes statement_with_constants(const Bytes& text, const Constants& constants) {
    if (text.view().find("\\constant{") == std::string_view::npos)
        return with_constants(text, constants);
    // Only respelt here, since `with_constants` bounds how much the text may grow.
    std::string respelt(text.view());
    for (const auto& [sequence, value] : constants)
        respelt =
            replace_all(respelt, "\\constant" + sequence.substr(1, sequence.size() - 2), sequence);
    return with_constants(Bytes(std::move(respelt)), constants);
}

std::string join_polygon_sections(const std::string& title,
                                  const std::function<std::string(const std::string&)>& section) {
    std::string text = "\\problemname{" + title + "}\n\n" + section("legend");
    for (const char* heading : {"Input", "Output", "Interaction", "Scoring", "Notes"}) {
        const std::string body = section(to_lower(heading));
        if (!body.empty()) text += std::string("\n\n\\section*{") + heading + "}\n\n" + body;
    }
    return text + "\n";
}

}  // namespace judge::package
