// Text as editors save it, and text that is safe to show.
#include "base/encoding.hpp"

#include "base/text.hpp"
#include "support/catch.hpp"

namespace judge {
namespace {

using namespace std::string_literals;

std::string cleaned(const std::string& text) {
    return std::string(clean_text(Bytes(text)).view());
}

TEST_CASE("cleaning undoes what editors do to text", "[encoding]") {
    CHECK(cleaned("a\r\nb\rc\r\n") == "a\nb\rc\n");
    CHECK(cleaned("\xEF\xBB\xBFx\r\n") == "x\n");
    CHECK(cleaned("\xFF\xFE\xE9\0\r\0\n\0"s) == "é\n");
    CHECK(cleaned("\xFE\xFF\xD8\x3D\xDE\0"s) == "\U0001F600");
    CHECK(cleaned("\xFF\xFE\0\0\xE9\0\0\0"s) == "é");
    CHECK(cleaned("\0\0\xFE\xFF\0\x01\xF6\0"s) == "\U0001F600");
    const std::string lines(100'000, '\n');
    CHECK((cleaned("x" + replace_all(lines, "\n", "\r\n")) == "x" + lines));
}

TEST_CASE("cleaning leaves clean text and binary data where they are", "[encoding]") {
    for (const std::string& text :
         Strings{"", "a\n", "\x01\r\n", "\xFF\xFEx", "\xFF\xFE\0\xD8"s, "x\0\n\0"s, "\0x\0\n"s,
                 "\xEF\xBB\xBF\0\r\n"s, "a\rb\n"}) {
        CAPTURE(escape_line(text));
        const Bytes bytes(text);
        CHECK((clean_text(bytes).view().data() == bytes.view().data()));
    }
}

TEST_CASE("only well-formed UTF-8 has a length", "[encoding]") {
    CHECK(utf8_length("ab") == 1);
    CHECK(utf8_length("éx") == 2);
    CHECK(utf8_length("\uD7FF") == 3);
    CHECK(utf8_length("\U0010FFFF") == 4);
    for (const char* bytes : {"", "\x80", "\xC0\x80", "\xC3x", "\xE2\x82", "\xE0\x9F\xBF",
                              "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xFF"}) {
        CAPTURE(escape_line(bytes));
        CHECK(utf8_length(bytes) == 0);
    }
}

TEST_CASE("a long text is checked to its end, wherever its characters fall", "[encoding]") {
    for (std::size_t before = 250; before <= 260; ++before) {
        const std::string start = "é" + std::string(before, 'a');
        CHECK(is_utf8(start + "\U0001F600" + start));
        CHECK_FALSE(is_utf8(start + "\xF0\x9F\x98" + start));
        CHECK_FALSE(is_utf8(start + start + "\x80"));
    }
}

TEST_CASE("escaping shows controls and stray bytes, and keeps letters", "[encoding]") {
    CHECK(escape_line("‘é’\n\t\0\x1B\x7F\xFF"s) == R"(‘é’\n\x09\x00\x1B\x7F\xFF)");
    CHECK(escape_text("a\n\t\r") == "a\n\t\\x0D");
    CHECK(escape_text("\u009B\u2028\uFEFF") == R"(\xC2\x9B\xE2\x80\xA8\xEF\xBB\xBF)");
    const std::string right_to_left{'\xE2', '\x80', '\xAE'};
    CHECK(escape_text(right_to_left) == R"(\xE2\x80\xAE)");
}

TEST_CASE("shortening cuts between characters", "[encoding]") {
    CHECK(shorten("abc", 3) == "abc");
    CHECK(shorten("abcd", 3) == "abc...");
    CHECK(shorten("a\U0001F600b", 4) == "a...");
}

TEST_CASE("a code page shows wherever its one letter stands", "[encoding]") {
    for (std::size_t before = 0; before <= 24; ++before) {
        const auto around = [before](const char* letter) {
            return std::string(before, 'a') + letter + std::string(24 - before, 'a');
        };
        CHECK(is_in_code_page(around("\xE9")));
        CHECK_FALSE(is_in_code_page(around("é")));
        CHECK_FALSE(is_in_code_page(around("\x01\xE9")));
    }
}

}  // namespace
}  // namespace judge
