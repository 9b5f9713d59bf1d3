#include "package/olympiad/lines.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge::package {

void ScriptLine::fail(std::string_view cause, std::string_view remedy) const {
    throw InputError(place, cause, remedy);
}

Strings ScriptLine::words_of(std::string_view part) const {
    Strings words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t index = 0; index < part.size(); ++index) {
        const char byte = part[index];
        if (quote == 0 && is_space(byte)) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true)) words.emplace_back();
        const char next = index + 1 < part.size() ? part[index + 1] : '\0';
        if (byte == '\\' && next != 0 &&
            (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
            words.back() += part[++index];
        } else if (quote == 0 ? byte == '"' || byte == '\'' : byte == quote) {
            quote = quote == 0 ? byte : '\0';
        } else {
            words.back() += byte;
        }
    }
    if (quote != 0) fail("a quote is never closed", "Close it, or put a backslash before it");
    return words;
}

std::vector<ScriptLine> read_script(const fs::path& file) {
    std::vector<ScriptLine> lines;
    std::size_t number = 0;
    for (const std::string& text : split(read_text(file, 4 * mib).view(), '\n')) {
        const ScriptLine line{std::string(trim(text)),
                              file.string() + ":" + std::to_string(++number)};
        if (text.find('\0') != std::string::npos)
            line.fail("holds a zero byte", "Save the file as UTF-8");
        if (text.find("\u00A0") < text.find('#'))
            line.fail("holds a no-break space", "Replace it with a plain one");
        if (!line.text.empty()) lines.push_back(line);
    }
    return lines;
}

}  // namespace judge::package
