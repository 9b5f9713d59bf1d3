#include "base/encoding.hpp"

#include <iconv.h>
#include <utf8cpp/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "base/fd.hpp"

namespace judge {
namespace {

constexpr std::size_t block_bytes = 64 * 1024;

struct Mark {
    std::string_view bytes;
    const char* encoding;
};

// UTF-32LE's starts with UTF-16LE's, so it comes first.
constexpr std::array marks{Mark{utf8_mark, "UTF-8"}, Mark{{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                           Mark{{"\0\0\xFE\xFF", 4}, "UTF-32BE"}, Mark{"\xFF\xFE", "UTF-16LE"},
                           Mark{"\xFE\xFF", "UTF-16BE"}};

const Mark* mark_of(std::string_view bytes) {
    const auto* found = std::ranges::find_if(
        marks, [bytes](const Mark& mark) { return bytes.starts_with(mark.bytes); });
    return found != marks.end() ? found : nullptr;
}

unsigned byte_at(std::string_view bytes, std::size_t index) {
    return static_cast<unsigned char>(bytes[index]);
}

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80;
}

bool is_binary_control(char byte) {
    const auto value = static_cast<unsigned char>(byte);
    const bool is_space = value >= '\t' && value <= '\r';

    constexpr unsigned char escape = 0x1B;
    return value < ' ' && !is_space && byte != dos_end_of_file && value != escape;
}

bool has_stray_return(std::string_view bytes) {
    for (auto at = bytes.find('\r'); at != bytes.npos; at = bytes.find('\r', at + 1)) {
        if (!bytes.substr(at).starts_with("\r\n")) return bytes.find('\n') != bytes.npos;
    }
    return false;
}

// Text in a code page is no UTF-8 either, but ends all its lines alike.
bool looks_binary(std::string_view bytes) {
    return std::any_of(bytes.begin(), bytes.end(), is_binary_control) ||
           (has_stray_return(bytes) && !is_utf8(bytes));
}

// A word at a time, since `verify` asks this of every test and nearly all are ASCII.
std::size_t ascii_words_length(std::string_view bytes) {
    std::size_t length = 0;
    for (std::uint64_t word = 0; length + sizeof word <= bytes.size(); length += sizeof word) {
        std::memcpy(&word, bytes.data() + length, sizeof word);
        if ((word & 0x8080'8080'8080'8080U) != 0) break;
    }
    return length;
}

// Goes through a file, since a test can be larger than our heap should be.
Bytes with_line_feeds(std::string_view text) {
    const bool ends_lines_with_cr = text.find('\n') == std::string_view::npos;
    const Fd file = make_memory_file();
    std::string block;
    for (std::size_t index = 0; index < text.size(); ++index) {
        if (text[index] != '\r') {
            block += text[index];
        } else if (!text.substr(index).starts_with("\r\n")) {
            block += ends_lines_with_cr ? '\n' : '\r';
        }
        if (block.size() < block_bytes) continue;
        write_all(file.get(), block);
        block.clear();
    }
    write_all(file.get(), block);
    return Bytes::of_file(file.get());
}

// C1 controls drive terminals as C0 controls do; direction overrides reorder what is shown.
bool is_control(std::string_view character) {
    if (character.size() == 1) return byte_at(character, 0) < ' ' || character[0] == '\x7F';
    return (character >= "\u0080" && character <= "\u009F") ||
           (character >= "\u2028" && character < "\u202F") ||
           (character > "\u2065" && character < "\u206A") || character == "\uFEFF";
}

std::string escape(std::string_view bytes, std::string_view kept_controls) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string text;
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        const std::string_view character = bytes.substr(0, std::max<std::size_t>(length, 1));
        bytes.remove_prefix(character.size());
        const bool kept = kept_controls.find(character) != std::string_view::npos;
        if (length != 0 && (kept || !is_control(character))) {
            text += character;
        } else if (character == "\n") {
            text += "\\n";
        } else {
            for (std::size_t index = 0; index < character.size(); ++index) {
                const unsigned value = byte_at(character, index);
                text += {'\\', 'x', digits[value / 16], digits[value % 16]};
            }
        }
    }
    return text;
}

}  // namespace

Cleaned clean(Bytes saved) {
    std::string_view text = saved.view();
    std::string change;
    std::optional<std::string> decoded;
    const Mark* mark = mark_of(text);
    if (mark != nullptr) {
        text.remove_prefix(mark->bytes.size());
        change = "starts with a byte-order mark";
        if (mark->bytes != utf8_mark) {
            decoded = to_utf8(text, mark->encoding);
            if (!decoded) return {std::move(saved)};
            text = *decoded;
            change = std::string("is in ") + mark->encoding;
        }
    }
    const bool ends_as_dos = text.ends_with(std::string{'\n', dos_end_of_file});
    if (ends_as_dos) text.remove_suffix(1);
    if (change.empty()) {
        // Among line feeds, a carriage return of its own is data.
        const bool has_returns = text.find('\r') != std::string_view::npos &&
                                 (text.find("\r\n") != std::string_view::npos ||
                                  text.find('\n') == std::string_view::npos);
        if (!has_returns && !ends_as_dos) return {std::move(saved)};
        change = has_returns ? "has carriage returns at its lines' ends" : "ends in a Ctrl-Z";
    }
    // After a mark, only a zero shows that it was there by chance.
    if (mark != nullptr ? text.find('\0') != text.npos : looks_binary(text))
        return {std::move(saved)};
    return {with_line_feeds(text), change, decoded.has_value()};
}

std::optional<std::string> to_utf8(std::string_view bytes, const std::string& encoding) {
    iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string text(bytes.size() * 3, '\0');
    char* source = const_cast<char*>(bytes.data());
    char* target = text.data();
    std::size_t source_left = bytes.size();
    std::size_t target_left = text.size();
    ::iconv(converter, &source, &source_left, &target, &target_left);
    // Some code pages hold a letter back until they know that no accent follows.
    ::iconv(converter, nullptr, nullptr, &target, &target_left);
    ::iconv_close(converter);
    text.resize(text.size() - target_left);
    return source_left == 0 ? std::optional(std::move(text)) : std::nullopt;
}

bool has_byte_order_mark(std::string_view bytes) {
    return mark_of(bytes) != nullptr;
}

bool is_utf8(std::string_view bytes) {
    // In short pieces, so that the ASCII between rare letters is skipped too.
    constexpr std::size_t piece_bytes = 256;
    while (!bytes.empty()) {
        bytes.remove_prefix(ascii_words_length(bytes));
        std::size_t end = std::min(bytes.size(), piece_bytes);
        while (end < bytes.size() && is_continuation(bytes[end])) ++end;
        if (!utf8::is_valid(bytes.begin(), bytes.begin() + end)) return false;
        bytes.remove_prefix(end);
    }
    return true;
}

bool is_in_code_page(std::string_view bytes) {
    return !is_utf8(bytes) && !looks_binary(bytes);
}

std::size_t utf8_length(std::string_view bytes) {
    constexpr std::size_t longest = 4;
    for (std::size_t length = 1; length <= std::min(bytes.size(), longest); ++length) {
        if (utf8::is_valid(bytes.begin(), bytes.begin() + length)) return length;
    }
    return 0;
}

std::string escape_line(std::string_view bytes) {
    return escape(bytes, "");
}

std::string escape_text(std::string_view bytes) {
    return escape(bytes, "\n\t");
}

std::size_t character_start(std::string_view bytes, std::size_t offset) {
    const std::size_t latest = std::min(bytes.size(), offset + 3);
    while (offset < latest && is_continuation(bytes[offset])) ++offset;
    return offset;
}

std::size_t count_characters(std::string_view utf8) {
    return utf8.size() - static_cast<std::size_t>(std::ranges::count_if(utf8, is_continuation));
}

std::size_t skip_characters(std::string_view utf8, std::size_t count) {
    std::size_t offset = 0;
    for (; count > 0 && offset < utf8.size(); --count) offset = character_start(utf8, offset + 1);
    return offset;
}

std::string shorten(std::string_view bytes, std::size_t most) {
    if (bytes.size() <= most) return std::string(bytes);
    std::size_t end = most;
    while (end > 0 && most - end < 3 && is_continuation(bytes[end])) --end;
    return std::string(bytes.substr(0, end)) + "...";
}

}  // namespace judge
