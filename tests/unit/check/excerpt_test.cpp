// The parts of files that a failed test carries, and what is marked in them.
#include "check/excerpt.hpp"

#include <random>

#include "base/encoding.hpp"
#include "check/compare.hpp"
#include "support/catch.hpp"

namespace judge::check {
namespace {

std::string marked_in(const Excerpt& excerpt) {
    const std::string rest =
        excerpt.text.substr(skip_characters(excerpt.text, excerpt.mark->start));
    return rest.substr(0, skip_characters(rest, excerpt.mark->length));
}

Excerpts contrasted(const std::string& answer, const std::string& output) {
    const Difference difference = compare(answer, output, {}).value();
    Excerpts excerpts;
    show_fault(answer, output, {difference.answer_offset, difference.output_offset}, excerpts);
    return excerpts;
}

TEST_CASE("a short file is shown whole, wherever the difference is", "[excerpt]") {
    const std::string text = "1\n2\n3\n4\n55\n6\n";
    const Excerpt excerpt = excerpt_around(text, 8, true);
    CHECK(excerpt.text == text);
    CHECK(excerpt.line == 1);
    CHECK_FALSE(excerpt.file_bytes);
    CHECK(marked_in(excerpt) == "55");
    CHECK(excerpt_around("", 5, false).text.empty());
    CHECK(excerpt_of(std::string("\xFF\0", 2)).text == R"(\xFF\x00)");
}

TEST_CASE("of a long file, the excerpt starts two lines before the difference", "[excerpt]") {
    const std::string text = std::string(3000, '\n') + "3\n4\n55\n6\n";
    const Excerpt excerpt = excerpt_around(text, 3004, true);
    CHECK(excerpt.text == "3\n4\n55\n6\n");
    CHECK(excerpt.line == 3001);
    CHECK(excerpt.file_bytes == text.size());
    CHECK(excerpt_around(text, 9000, false).text == "55\n6\n");
    CHECK(excerpt_of(text).text == std::string(1024, '\n') + "...");
}

TEST_CASE("an excerpt of a long line is bounded and marks the difference", "[excerpt]") {
    const std::string filler(100'000, 'x');
    const Excerpt excerpt =
        excerpt_around("\n" + filler + " HERE " + filler, 2 + filler.size(), true);
    CHECK(excerpt.line == 2);
    CHECK(excerpt.text == "..." + filler.substr(0, 255) + " HERE " + filler.substr(0, 763) + "...");
    CHECK(marked_in(excerpt) == "HERE");
}

TEST_CASE("two long tokens are marked from just before they part", "[excerpt]") {
    const std::string digits(50'000, '1');
    const Excerpts excerpts = contrasted(digits + "27\n", digits + "37\n");
    CHECK(marked_in(excerpts.answer) == "11127");
    CHECK(marked_in(excerpts.output) == "11137");
}

TEST_CASE("an output that ends too soon has an empty mark", "[excerpt]") {
    const Excerpts excerpts = contrasted("1 2\n", "1\n");
    CHECK(marked_in(excerpts.answer) == "2");
    CHECK(excerpts.output.mark->length == 0);
}

TEST_CASE("the mark is on the wrong token, whatever comes before it", "[excerpt]") {
    std::mt19937 random(GENERATE(range(0, 50)));
    const Strings pieces{"é", "😀", "\x01", "\xFF", "12", " ", " ", "\n", "\t"};
    std::string start;
    for (auto count = random() % 3000; count > 0; --count)
        start += pieces[random() % pieces.size()];
    const Excerpts excerpts = contrasted(start + " rïght\n" + start, start + " wröng\n" + start);
    CHECK(is_utf8(excerpts.output.text));
    CHECK(marked_in(excerpts.answer) == "rïght");
    CHECK(marked_in(excerpts.output) == "wröng");
}

TEST_CASE("a checker's line is marked only where the two differ on it", "[excerpt]") {
    const FaultPlace differs = locate_fault("line 2: no", "9\n1 2\n", "8\n1 3\n");
    CHECK((differs.is_exact && differs.answer == 4 && differs.output == 4));
    const FaultPlace alike = locate_fault("line 2: no", "9\n1 2\n", "8\n1 2\n");
    CHECK((!alike.is_exact && alike.output == 2));
    CHECK_FALSE(locate_fault("no", "1\n", "1\n").is_exact);
}

TEST_CASE("long error output keeps both of its ends", "[excerpt]") {
    const std::string start(1024, 'a');
    const std::string end(1024, 'z');
    CHECK(excerpt_ends(start + end) == start + end);
    CHECK(excerpt_ends(start + "lost" + end) == start + "...\n..." + end);
    CHECK(excerpt_ends("\x1B[m\n") == "\\x1B[m\n");
}

}  // namespace
}  // namespace judge::check
