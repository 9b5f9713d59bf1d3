// Text as editors save it, and text that is safe to show.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/bytes.hpp"

namespace judge {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Ctrl-Z, which `copy` and `type` can leave after the last line.
constexpr char dos_end_of_file = 0x1A;

/// Contents with what an editor left in them undone.
struct Cleaned {
    Bytes text;
    /// Such as "is in UTF-16LE". Empty if `text` is the very bytes that were saved.
    std::string change;
    /// It was in UTF-16 or UTF-32.
    bool was_wide = false;
};

/// Decodes what a byte-order mark announces, ends lines with LF and drops a final Ctrl-Z. Clean
/// text and binary data come back as they are, without a copy.
Cleaned clean(Bytes saved);
inline Bytes clean_text(Bytes saved) {
    return clean(std::move(saved)).text;
}

/// Nothing if the bytes are not valid in that encoding, or iconv does not know it.
std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding);

/// Whether a byte-order mark shows that an editor or a Windows shell saved these bytes.
bool has_byte_order_mark(std::string_view bytes);

bool is_utf8(std::string_view bytes);

/// Text that is not UTF-8, as Notepad's "ANSI" saves it. Nothing in it tells which code page.
bool is_in_code_page(std::string_view bytes);

/// The length of the well-formed UTF-8 character that starts `bytes`, or 0.
std::size_t utf8_length(std::string_view bytes);

/// The first offset from `offset` on that is not within a character of UTF-8.
std::size_t character_start(std::string_view bytes, std::size_t offset);
std::size_t count_characters(std::string_view utf8);
/// The offset at which that many characters have gone by, or the end.
std::size_t skip_characters(std::string_view utf8, std::size_t count);

/// Valid UTF-8 on one line, with control characters and stray bytes written as `\xNN`.
std::string escape_line(std::string_view bytes);
/// The same, keeping line feeds and tabs.
std::string escape_text(std::string_view bytes);

/// At most `most` bytes, cut between characters, followed by "..." if anything was cut.
std::string shorten(std::string_view bytes, std::size_t most);

}  // namespace judge
