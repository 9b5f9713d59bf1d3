// Strings, numbers and hashes.
#include "base/hash.hpp"
#include "base/units.hpp"
#include "support/catch.hpp"

namespace judge {
namespace {

using namespace std::string_literals;

TEST_CASE("text is trimmed, split and joined", "[text]") {
    CHECK(trim(" \t\r\n\v\fa b\n") == "a b");
    CHECK(to_lower("AZ@[\xC3\x89") == "az@[\xC3\x89");
    CHECK(first_line("a\nb") == "a");
    CHECK(split("a,,b,", ',') == Strings{"a", "", "b"});
    CHECK(split("", ',').empty());
    CHECK(split_words("  a\tbc \n") == Strings{"a", "bc"});
    CHECK(join({"", "a", ""}, "-") == "-a-");
    CHECK(replace_all("aXaa", "a", "aa") == "aaXaaaa");
}

TEST_CASE("only a near miss gets a suggestion", "[text]") {
    const Strings ids{"chessboard", "busstops"};
    CHECK(suggest("Bustops", ids, "none") == "Did you mean 'busstops'?");
    CHECK(suggest("trains", ids, "none") == "none");
}

TEST_CASE("natural order counts as people do, and has no ties", "[text]") {
    const std::string huge(30, '9');
    const Strings order{"", "01", "1", "2", "10", huge, "1" + huge, "A", "a", "a2", "A10", "b"};
    for (std::size_t left = 0; left < order.size(); ++left) {
        for (std::size_t right = 0; right < order.size(); ++right) {
            CAPTURE(order[left], order[right]);
            CHECK(natural_less(order[left], order[right]) == (left < right));
        }
    }
}

TEST_CASE("a number is finite and decimal", "[text]") {
    CHECK(parse_number("-1.") == -1.0);
    CHECK(parse_number("+.5") == 0.5);
    CHECK(parse_number("2E+3") == 2000.0);
    CHECK(parse_number("1e-999") == 0.0);
    CHECK(parse_number("1" + std::string(29, '0') + "." + std::string(30, '0')) == 1e29);
    for (const std::string& text : Strings{"", "-", ".", "+-1", "1e", ".e1", "0x1", "inf", "-nan",
                                           "1e999", " 1", "1 ", "1,5", "1\0"s}) {
        CAPTURE(text);
        CHECK_FALSE(parse_number(text));
    }
}

TEST_CASE("numbers, times and sizes are spelt briefly", "[text]") {
    CHECK(format_number(0.1) == "0.1");
    CHECK(format_number(1e6) == "1000000");
    CHECK(format_number(1e-6) == "1e-06");
    CHECK(format_number(-1e300) == "-1e+300");
    CHECK(seconds_text(Duration(1'500'400)) == "1.5 s");
    CHECK(size_text(1536) == "1.5 KiB");
    CHECK(size_text(256 * mib) == "256 MiB");
}

TEST_CASE("a counter's key must start its line", "[text]") {
    CHECK(number_after("under_oom 7\noom_kill 2\noom 3\n", "oom ") == 3U);
    CHECK(number_after("VmRSS:\t  12 kB\n", "VmRSS:") == 12U);
    CHECK_FALSE(number_after("under_oom 7\n", "oom "));
    CHECK_FALSE(number_after("max\n", ""));
}

TEST_CASE("hashes are SHA-256, and keys keep their fields apart", "[text]") {
    CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    CHECK(Key().add("ab").add("c").hex() != Key().add("a").add("bc").hex());
    CHECK(Key().add_all(Strings{"a"}).add_all(Strings{}).hex() !=
          Key().add_all(Strings{}).add_all(Strings{"a"}).hex());
}

}  // namespace
}  // namespace judge
