#include "package/plain/samples.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge::package {
namespace {

// Signs, digits and a capital after a small letter all part words.
Strings words_of_name(const std::string& name) {
    std::string text;
    bool after_small = false;
    for (const char byte : name) {
        const bool is_capital = byte != to_lower(byte);
        if (is_capital && after_small) text += ' ';
        const bool is_sign = std::string_view("-_.()").find(byte) != std::string_view::npos;
        text += is_sign || is_digit(byte) ? ' ' : to_lower(byte);
        after_small = is_letter(byte) && !is_capital;
    }
    return split_words(text);
}

bool says_only_sample(Strings words, const Strings& of_problem) {
    static const Strings filler =
        split_words("in input test tests case cases testcase testcases data txt");
    // Tests are often named after their problem, whose name may itself hold such a word.
    const auto own_name = std::ranges::search(words, of_problem);
    words.erase(own_name.begin(), own_name.end());
    std::erase_if(words,
                  [&](const std::string& word) { return word.size() == 1 || has(filler, word); });
    return words.size() == 1 && has({"sample", "samples", "example", "examples"}, words.front());
}

}  // namespace

bool is_named_as_sample(const std::string& test, const std::string& problem) {
    const Strings of_problem = words_of_name(problem);
    bool found = false;
    for (const std::string& part : split(test, '/')) {
        const Strings words = words_of_name(part);
        if (has(words, "secret") || has(words, "hidden") || has(words, "private")) return false;
        found = found || says_only_sample(words, of_problem);
    }
    return found;
}

}  // namespace judge::package
