#include <iterator>
#include <numeric>
#include <sstream>

#include "support/catch.hpp"
#include "verify/strength/inputs/editor.hpp"
#include "verify/strength/inputs/random_edits.hpp"
#include "verify/strength/inputs/shrinking.hpp"

namespace judge::verify {
namespace {

Corpus corpus_of(const Strings& texts, const std::set<Number>& numbers = {}) {
    return make_corpus({texts.begin(), texts.end()}, numbers);
}

bool never() {
    return false;
}

std::vector<long long> integers_in(std::string_view text) {
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<long long>(stream), {}};
}

// "n m", and m edges "u v w" with no loop. n is at most 500, m 900 and w a billion.
bool is_graph(const Bytes& input) {
    const std::vector<long long> all = integers_in(input.view());
    if (all[0] < 2 || all[0] > 500 || all[1] > 900 || std::ssize(all) != 2 + 3 * all[1])
        return false;
    for (std::size_t edge = 2; edge < all.size(); edge += 3) {
        const auto [low, high] = std::minmax(all[edge], all[edge + 1]);
        if (low < 1 || low == high || high > all[0] || all[edge + 2] < 1 ||
            all[edge + 2] > 1'000'000'000)
            return false;
    }
    return true;
}

const Strings graphs{"3 2\n1 3 5\n2 1 7\n", "4 3\n1 2 9\n4 2 3\n3 4 8\n",
                     "6 4\n1 6 2\n2 5 2\n3 4 9\n5 1 4\n"};

struct Shape {
    Strings tests;
    /// Counts that agree, in an input that is none of the tests, and counts that do not.
    std::string consistent;
    std::string inconsistent;
};

TEST_CASE("the grammar ties each count to what it counts") {
    const Shape shape = GENERATE(values<Shape>({
        {{"2\n5 6\n", "3\n1 1 1\n"}, "1\n9\n", "2\n9\n"},
        {{"2\n5\n6\n", "3\n1\n1\n1\n"}, "1\n9\n", "2\n9\n"},
        {{"1\n2\n5 6\n", "1\n3\n1 1 1\n"}, "2\n1\n1\n1\n2\n", "2\n1\n1\n"},
        {graphs, "9 1\n1 2 3\n", "1 9\n1 2 3\n"},
        {{"3\n1 2\n2 3\n", "2\n1 2\n"}, "1\n", "2\n1 2\n2 1\n"},
        {{"2 3\n#..\n.#.\n", "3 2\n..\n##\n#.\n"}, "1 4\n####\n", "1 4\n###\n"},
        {{"2 3\n1 2 3\n4 5 6\n", "1 2\n7 8\n"}, "2 1\n1\n2\n", "2 1\n1 1\n2 2\n"},
        {{"2\n2 7 7\n0\n", "1\n3 1 2 3\n"}, "1\n1 5\n", "1\n2 5\n"},
        {{"2\n2\n5 6\n3\n1 1 1\n", "1\n4\n1 2 3 4\n"}, "3\n1\n1\n1\n2\n1\n3\n", "2\n1\n1\n"},
        {{"2 3\n5 6\nadd 1 2\nsum 1\nsum 2\n", "4 2\n1 1 1 1\nsum 1\nadd 3 3\n",
          "3 3\n1 1 1\nsum 1\nsum 2\nadd 3 3\n"},
         "1 1\n4\nsum 1\n",
         "1 2\n4\nsum 1\n"},
    }));
    CAPTURE(shape.tests);
    const Grammar grammar = corpus_of(shape.tests).format.grammar;
    CHECK(grammar.parse(shape.consistent));
    CHECK_FALSE(grammar.parse(shape.inconsistent));
}

TEST_CASE("any texts parse with their grammar, print as they were, and can be edited") {
    Random random(1, GENERATE(range(0, 60)));
    Strings texts(1 + random.below(3));
    const std::string alphabet = "01122  \n\n\na-.";
    for (std::string& text : texts) {
        for (std::size_t left = random.below(25); left > 0; --left) text += random.pick(alphabet);
    }
    CAPTURE(texts);
    const Corpus corpus = corpus_of(texts);
    for (std::size_t index = 0; index < texts.size(); ++index)
        REQUIRE(corpus.format.grammar.print(corpus.documents[index]) == texts[index]);
    Document document = corpus.documents.back();
    for (int step = 0; step < 10; ++step)
        document = edited(document, Scale::small, corpus, random).value_or(document);
    CHECK(document.cases.front().size() == corpus.format.grammar.sections.size());
}

TEST_CASE("most edits of a graph are valid, and they are the same for the same seed") {
    const Corpus corpus = corpus_of(graphs);
    const auto edits = [&corpus](std::uint64_t seed) {
        std::set<std::string> valid;
        for (std::uint64_t series = 0; series < 200; ++series) {
            Random random(seed, series);
            const auto start =
                rescaled(corpus.documents.back(), Scale::small, corpus, random).value();
            const auto next = edited(start, Scale::small, corpus, random);
            if (next && is_graph(Bytes(corpus.format.grammar.print(*next))))
                valid.insert(corpus.format.grammar.print(*next));
        }
        return valid;
    };
    CHECK(edits(1).size() > 100);
    CHECK(edits(1) == edits(1));
    CHECK(edits(1) != edits(2));
}

TEST_CASE("each field is moved to the limit that the validator sets") {
    Corpus corpus = corpus_of(graphs, {2, 77, 500, 900, 2000, 1e9, 1e12});
    std::set<std::vector<long long>> starts;
    for (const Bytes& input : find_extremes(corpus, is_graph, never)) {
        REQUIRE(is_graph(input));
        const std::vector<long long> all = integers_in(input.view());
        starts.insert({all[0], all[1], all.size() > 2 ? all[4] : 0});
    }
    CHECK(starts.contains({500, 900, 1'000'000'000}));
    CHECK(starts.contains({2, 0, 0}));
}

TEST_CASE("shrinking drops what does not matter, and keeps the counts") {
    const auto has_heavy_edge = [](const Bytes& input) {
        return is_graph(input) && std::ranges::max(integers_in(input.view())) >= 1000;
    };
    const Bytes input("60 4\n1 60 2\n2 50 2\n31 4 987654\n55 1 4\n");
    const Bytes small = shrink_input(input, corpus_of(graphs).format, has_heavy_edge, 300, never);
    CHECK(integers_in(small.view()).size() == 5);
    CHECK(small.view().ends_with(" 9876\n"));
    CHECK(small.view().size() == std::string("2 1\n1 2 9876\n").size());
}

TEST_CASE("shrinking trades many terms of a sum for a few large ones") {
    const auto overflows = [](const Bytes& input) {
        const std::vector<long long> all = integers_in(input.view());
        return std::reduce(all.begin() + 1, all.end()) >= 1LL << 31;
    };
    const Corpus corpus = corpus_of({"2\n1 2000000000\n", "3\n7 5 7\n"});
    const Bytes input("40\n" + join(Strings(40, "60000000"), " ") + "\n");
    const Bytes small = shrink_input(input, corpus.format, overflows, 300, never);
    CHECK(overflows(small));
    CHECK(integers_in(small.view()).size() == 3);
}

TEST_CASE("shrinking keeps to its tries, also for an input of an unknown shape") {
    int tries = 0;
    const auto refuse = [&tries](const Bytes&) { return ++tries < 0; };
    const Bytes input("some words\nand more of them\n");
    CHECK(shrink_input(input, corpus_of(graphs).format, refuse, 3, never).view() == input.view());
    CHECK(tries == 3);
}

TEST_CASE("a count that would repeat a long line beyond all memory is refused") {
    const Corpus corpus = corpus_of({"3\na\nb\nc\n", "2\na\n" + std::string(100'000, 'b') + "\n"});
    Sections sections = corpus.documents.back().cases.front();
    Random random(0, 0);
    Editor editor(corpus.format, sections, random);
    editor.write_all(corpus.format.fields.front(), 10'000);
    CHECK_FALSE(editor.fit_to_counts(Editor::Growth::repeated));
    editor.write_all(corpus.format.fields.front(), 10);
    CHECK(editor.fit_to_counts(Editor::Growth::repeated));
}

TEST_CASE("numbers keep every digit, and their decimals") {
    for (const std::string text : {"9223372036854775807", "-9223372036854775808", "0", "-5"})
        CHECK(number_text(number_in(text).value()) == text);
    CHECK(number_text(number_in("-0.25").value(), 3) == "-0.250");
    for (const char* text : {"", "-", "007", "+1", "1.", "1e5", "12345678901234567890"})
        CHECK_FALSE(number_in(text));
}

}  // namespace
}  // namespace judge::verify
