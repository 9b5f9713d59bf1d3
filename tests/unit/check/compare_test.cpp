// The default comparison by example.
#include "check/compare.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "support/catch.hpp"

namespace judge::check {
namespace {

using namespace std::string_literals;

// "AC", or the reason for a rejection.
std::string judged(std::string_view answer, std::string_view output, std::string_view flags = "") {
    const auto difference = compare(answer, output, parse_compare_options(split_words(flags), "f"));
    return difference ? difference->message : "AC";
}

TEST_CASE("by default only the tokens count, in any letter case", "[compare]") {
    CHECK(judged("Yes 1\n2\n", "\n yES\t1\v\f2 \r\n") == "AC");
    CHECK(judged("", " \n") == "AC");
    CHECK(judged("1\n2\n", "1\n\n3\n") == R"(line 3: expected "2", found "3")");
    CHECK(judged("1 2", "12") == R"(line 1: expected "1", found "12")");
    CHECK(judged("1 2", "1") == R"(line 1: expected "2", found the end of the output)");
    CHECK(judged("1", "1\n2") == R"(line 2: expected the end of the output, found "2")");
    CHECK(judged("YES", "YES\u200B") == R"(line 1: expected "YES", found "YES\u200B")");
    CHECK(judged("1.0", "1.00") != "AC");
    CHECK(judged("é", "É") != "AC");
    CHECK(judged("[", "{") != "AC");
}

TEST_CASE("by line, only blanks at the ends of lines and of the output are forgiven", "[compare]") {
    for (const char* output : {" a  b\n\nc", " a  b \t\r\n \nc \n\n \n"})
        CHECK(judged(" a  b\n\nc\n", output, "by_line") == "AC");
    for (const char* output :
         {"a  b\n\nc", " a b\n\nc", " a  b\nc", " a  b c", "\n a  b\n\nc", " a  b\n\n c"})
        CHECK_THAT(judged(" a  b\n\nc\n", output, "by_line"), contains("only the spacing differs"));
    CHECK(judged("", " \n", "by_line") == "AC");
    CHECK(judged("1", "1\n2", "by_line") != "AC");
    CHECK(judged("1.0\n2", "1 \n2.0", "by_line float_tolerance 0") == "AC");
    CHECK(judged("1\n", "1 \n", "by_line space_change_sensitive") != "AC");
}

TEST_CASE("white_diff compares the words of each line, as CMS does", "[compare]") {
    const auto lines_of = [](const std::string& text) {
        std::vector<Strings> lines;
        for (const std::string& line : split(text, '\n')) lines.push_back(split_words(line));
        while (!lines.empty() && lines.back().empty()) lines.pop_back();
        return lines;
    };
    Strings texts{""};
    for (std::size_t next = 0; texts[next].size() < 4; ++next) {
        for (const char byte : {'a', ' ', '\n'}) texts.push_back(texts[next] + byte);
    }
    std::size_t wrong = 0;
    for (const std::string& answer : texts) {
        for (const std::string& output : texts) {
            const bool accepted = judged(answer, output, "white_diff") == "AC";
            if (accepted != (lines_of(answer) == lines_of(output))) ++wrong;
        }
    }
    CHECK(wrong == 0);
    CHECK(judged("a b\n", "\ta\v b\r\n \n", "white_diff") == "AC");
    CHECK_THAT(judged("a\nb\n", "a b\n", "white_diff"), contains("only the spacing differs"));
}

TEST_CASE("where only letter case differs, the rejection says so", "[compare]") {
    CHECK(judged("Yes", " Yes\n", "case_sensitive") == "AC");
    CHECK(judged("Yes", "YES", "case_sensitive") ==
          R"(line 1: expected "Yes", found "YES": only the letter case differs)");
}

TEST_CASE("where only one side is UTF-8, the rejection says so", "[compare]") {
    CHECK(judged("caf\xE9", "caf\xE9") == "AC");
    CHECK(judged("caf\xE9", "café") ==
          R"(line 1: expected "caf\xE9", found "café": the answer file is not in UTF-8)");
    CHECK(judged("café", "caf\xE9") ==
          R"(line 1: expected "café", found "caf\xE9": the output is not in UTF-8)");
    CHECK(judged("\xE9", "\xE8") == R"(line 1: expected "\xE9", found "\xE8")");
    CHECK(judged("é", "è") == R"(line 1: expected "é", found "è")");
}

TEST_CASE("where only spacing differs, the rejection says so", "[compare]") {
    const std::string flag = "space_change_sensitive";
    CHECK(judged("a b\n", "A B\n", flag) == "AC");
    CHECK(judged("a b\n", "a\tb\n", flag) ==
          R"(line 1: expected " ", found "\t": only the spacing differs)");
    for (const char* output : {" a b\n", "a b", "a b\r\n", "a b\n\n"}) {
        CHECK_THAT(judged("a b\n", output, flag), contains("only the spacing differs"));
    }
    CHECK(judged("a b\n", "a  c\n", flag) == R"(line 1: expected "b", found "c")");
}

TEST_CASE("each tolerance includes its bound, and either suffices", "[compare]") {
    CHECK(judged("8", "8.5", "float_absolute_tolerance 0.5") == "AC");
    CHECK_THAT(judged("8", "8.51", "float_absolute_tolerance 0.5"), contains("not within"));
    CHECK(judged("-8", "-4", "float_relative_tolerance 0.5") == "AC");
    CHECK_THAT(judged("-4", "-8", "float_relative_tolerance 0.5"), contains("not within"));
    CHECK_THAT(judged("0", "1e-9", "float_relative_tolerance 0.5"), contains("not within"));
    CHECK(judged("0 8", "0.5 12", "float_tolerance 0.5") == "AC");
    CHECK(judged("0 8", "1 10", "float_absolute_tolerance 1 float_relative_tolerance .25") == "AC");
    CHECK(judged("100", "1E2", "float_tolerance 0 case_sensitive") == "AC");
}

TEST_CASE("infinity and NaN are words, not numbers", "[compare]") {
    const std::string flag = "float_tolerance 1e-6";
    CHECK(judged("inf", "0", flag) == R"(line 1: expected "inf", found "0")");
    CHECK(judged("inf nan", "INF NaN", flag) == "AC");
    for (const char* output : {"nan", "inf", "1e999"}) {
        CHECK_THAT(judged("1.5", output, flag), contains("which is not a number"));
    }
    CHECK_THAT(judged("1e308", "-1e308", flag), contains("not within"));
}

TEST_CASE("zero has many spellings, but not every one", "[compare]") {
    for (const char* output : {"-0.0", "+0", ".0", "0e1", "0."}) {
        CHECK(judged("0", output, "float_tolerance 1e-6") == "AC");
    }
    for (const char* output : {"0x0", "-", ".", "0e", "0f"}) {
        CHECK_THAT(judged("0", output, "float_tolerance 1e-6"), contains("which is not a number"));
    }
}

TEST_CASE("how an answer was saved does not change the verdict", "[compare]") {
    for (const std::string& saved :
         Strings{"7\r\n", "\xEF\xBB\xBF"s + "7\n", "\xFF\xFE"s + "7\0\r\0\n\0"s,
                 "\xFE\xFF\0"s + "7\0\n"s}) {
        CAPTURE(escape_line(saved));
        const Bytes answer = clean_text(Bytes(saved));
        CHECK(judged(answer.view(), "7\n", "space_change_sensitive") == "AC");
        CHECK(judged(answer.view(), "8\n") == R"(line 1: expected "7", found "8")");
    }
}

TEST_CASE("NUL bytes after a correct output are wrong, and are shown", "[compare]") {
    CHECK(judged("7\n", "7\n\0\0"s) ==
          R"(line 2: expected the end of the output, found "\x00\x00")");
    CHECK(judged("7\n", "7\0"s) == R"(line 1: expected "7", found "7\x00")");
    CHECK_THAT(judged("7\n", "7\0"s, "float_tolerance 1"), contains("which is not a number"));
}

TEST_CASE("a long output that is wrong in its last byte is shown there", "[compare]") {
    const std::string start(5'000'000, 'x');
    const std::string shown = "\"..." + std::string(20, 'x');
    CHECK(judged(start + "a", start + "b") ==
          "line 1: expected " + shown + "a\", found " + shown + "b\"");
}

TEST_CASE("bad arguments for the comparison are bad input", "[compare]") {
    CHECK_THROWS_WITH(judged("", "", "case_sensitiv"), contains("Did you mean 'case_sensitive'?"));
    for (const char* flags : {"float_tolerance", "float_tolerance -1", "float_tolerance nan",
                              "float_absolute_tolerance case_sensitive", "1e-6"}) {
        CAPTURE(flags);
        CHECK_THROWS_AS(judged("", "", flags), InputError);
    }
}

}  // namespace
}  // namespace judge::check
