#include "grade/source_texts.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/units.hpp"

namespace judge::grade {

SourceTexts source_texts(const Source& source, const Strings& suffixes) {
    constexpr std::size_t most_files = 50;
    std::size_t room = 64 * kib;
    std::vector<SourceFile> files = source.files;
    std::erase_if(files,
                  [&source](const SourceFile& file) { return has(source.borrowed, file.name); });
    std::ranges::stable_partition(files, [&suffixes](const SourceFile& file) {
        return has(suffixes, fs::path(file.name).extension().native());
    });
    SourceTexts texts;
    for (const SourceFile& file : files) {
        const std::string_view whole = file.contents.view();
        const std::string_view kept =
            whole.substr(0, character_start(whole, std::min(room, whole.size())));
        // A lone file is the program, whatever it holds.
        const bool is_binary = files.size() > 1 && kept.find('\0') != std::string_view::npos;
        if (room == 0 || is_binary || texts.files.size() == most_files) {
            texts.bytes_left_out += whole.size();
            continue;
        }
        texts.files.push_back({escape_line(file.name), escape_text(kept)});
        texts.bytes_left_out += whole.size() - kept.size();
        room -= std::min(room, kept.size());
    }
    return texts;
}

void quote_crashed_line(const Source& source, Crash& crash) {
    for (const SourceFile& file : source.files) {
        if (escape_line(file.name) != crash.file) continue;
        const std::string_view text = file.contents.view();
        const std::string_view line =
            trim(first_line(text.substr(start_of_line(text, crash.line))));
        crash.code = escape_line(replace_all(shorten(line, 200), "\t", " "));
    }
}

}  // namespace judge::grade
