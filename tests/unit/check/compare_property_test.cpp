// The default comparison against a naive one. Outputs are near copies of the answer, with edits
// that favour the edges of blocks, where a comparison that skips equal stretches would go wrong.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <random>

#include "check/compare.hpp"
#include "checkers/property.hpp"
#include "support/naive_compare.hpp"

namespace judge::check {
namespace {

using checker_tests::check_property;
using checker_tests::pick;

// RapidCheck picks only a seed for the bulk: it would keep a record of every token for shrinking.
std::string pick_answer(int least_bytes, int most_bytes) {
    const Strings tokens{"0",   "7",    "-12", "100000", "3.25", "1e3", "-.5",
                         "Yes", "nOpe", "inf", "0x1F",   "é",    "[@",  {'a', '\0'}};
    const Strings gaps{" ", " ", "\n", "\n", "\r\n", "\t", "  \n\v\f"};
    std::mt19937 random(pick(0, 1'000'000));
    const auto size = static_cast<std::size_t>(pick(least_bytes, most_bytes));
    const bool has_long_runs = pick(0, 2) == 0;
    std::string text;
    while (text.size() < size) {
        if (has_long_runs && random() % 50 == 0) {
            const std::size_t length = random() % (size / 2 + 1);
            text.append(length, "k0 \n"[random() % 4]);
        }
        text += tokens[random() % tokens.size()];
        text += gaps[random() % gaps.size()];
    }
    text.resize(size);
    return text;
}

std::size_t pick_place(const std::string& text) {
    const int size = static_cast<int>(text.size());
    int place = pick(0, 4) == 0 ? size : pick(0, size);
    if (pick(0, 1) == 0) place -= place % (1 << pick(3, 16));
    return static_cast<std::size_t>(std::clamp(place + pick(-2, 2), 0, size));
}

// Some edits are harmless under some options, so that later ones are met out of step.
void edit(std::string& text) {
    const std::size_t place = pick_place(text);
    const std::size_t gap = std::min(text.find_first_of(spaces, place), text.size());
    const std::string bytes{'0', '1', '.', 'e', 'K', '{', ' ', '\n', '\0', '\x08', '\x0E', '\xA0'};
    const char byte = bytes[checker_tests::pick_index(bytes)];
    switch (pick(0, 9)) {
        case 0:
            text.replace(place, 1, 1, byte);
            break;
        case 1:
            text.insert(place, 1, byte);
            break;
        case 2:
            text.erase(place, 1);
            break;
        case 3:
            text.resize(place);
            break;
        case 4:
        case 5:
            text.replace(place, 8, upper(text.substr(place, 8)));
            break;
        case 6:
            text.insert(gap, pick(0, 1) == 0 ? ".01" : "e0");
            break;
        case 7:
            text = replace_all(text, "\n", " \n");
            break;
        default:
            text.insert(gap, static_cast<std::size_t>(pick(1, 70)), spaces[pick(0, 5)]);
    }
}

CompareOptions pick_options() {
    CompareOptions options{pick(0, 2) == 0, pick(0, 3) == 0};
    if (pick(0, 2) == 0) options.absolute_tolerance = pick(0, 2) * 0.25;
    if (pick(0, 2) == 0) options.relative_tolerance = pick(0, 2) * 0.001;
    return options;
}

void check_against_naive(int cases, int least_bytes, int most_bytes) {
    int rejected = 0;
    int accepted_though_edited = 0;
    check_property(cases, [&] {
        std::string answer = pick_answer(least_bytes, most_bytes);
        std::string output = answer;
        for (int edits = pick(1, 3); edits > 0; --edits) edit(pick(0, 3) == 0 ? answer : output);
        const CompareOptions options = pick_options();

        // Without a terminator or spare room, so that a sanitizer sees a read past the end.
        const std::vector<char> left(answer.begin(), answer.end());
        const std::vector<char> right(output.begin(), output.end());
        const auto found =
            compare({left.data(), left.size()}, {right.data(), right.size()}, options);
        const auto expected = naive_compare(answer, output, options);
        RC_ASSERT(found.has_value() == expected.has_value());
        if (!found) {
            accepted_though_edited += answer != output ? 1 : 0;
            return;
        }
        ++rejected;
        RC_ASSERT(Offsets(found->answer_offset, found->output_offset) == *expected);
        const auto line = 1 + std::count(output.data(), output.data() + expected->second, '\n');
        RC_ASSERT(found->message.starts_with("line " + std::to_string(line) + ": "));
    });
    CHECK(rejected > cases / 10);
    CHECK(accepted_though_edited > cases / 10);
}

TEST_CASE("the comparison agrees with a naive one on a few bytes", "[compare]") {
    check_against_naive(2000, 0, 80);
}

TEST_CASE("the comparison agrees with a naive one on a few pages", "[compare]") {
    check_against_naive(400, 80, 20'000);
}

TEST_CASE("the comparison agrees with a naive one on hundreds of kilobytes", "[compare]") {
    check_against_naive(40, 60'000, 300'000);
}

}  // namespace
}  // namespace judge::check
