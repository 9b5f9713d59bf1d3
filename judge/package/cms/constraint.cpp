#include "package/cms/constraint.hpp"

#include <charconv>

#include "base/error.hpp"

namespace judge::package {
namespace {

std::optional<std::int64_t> as_integer(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

bool is_comparison_sign(char byte) {
    return byte == '<' || byte == '>' || byte == '=';
}

}  // namespace

Constraint::Constraint(std::string_view text, const ScriptLine& line) : place_(line.place) {
    std::string spaced;
    for (const char byte : text) {
        if (!spaced.empty() && is_comparison_sign(byte) != is_comparison_sign(spaced.back()))
            spaced += ' ';
        spaced += byte;
    }
    words_ = split_words(spaced);
    bool is_sound = words_.size() >= 3 && words_.size() % 2 == 1;
    for (std::size_t index = 0; index < words_.size(); ++index) {
        const std::string& word = words_[index];
        is_sound &= index % 2 == 1 ? has({"<", "<=", "=", ">=", ">"}, word)
                                   : word.starts_with('$') || as_integer(word);
    }
    if (!is_sound)
        line.fail("is not a constraint",
                  "Write it as ': CONSTRAINT 1 <= $N <= 1000', with whole numbers");
}

void Constraint::warn_of_unknown_variables(const Strings& known, Strings& warnings) const {
    for (const std::string& word : words_) {
        if (!word.starts_with('$') || has(known, word.substr(1))) continue;
        warnings.push_back(place_ + ": no generator has the parameter " + word +
                           ", so nothing is checked. " +
                           suggest(word.substr(1), known, "Name it in a ': GEN' line"));
    }
}

void Constraint::check(const std::map<std::string, std::string>& variables,
                       const ScriptLine& test) const {
    const auto value_of = [&variables](const std::string& word) {
        if (!word.starts_with('$')) return as_integer(word);
        const auto found = variables.find(word.substr(1));
        return found == variables.end() ? std::nullopt : as_integer(found->second);
    };
    for (std::size_t index = 1; index < words_.size(); index += 2) {
        const auto left = value_of(words_[index - 1]);
        const auto right = value_of(words_[index + 1]);
        if (!left || !right) continue;
        const char relation = *left < *right ? '<' : *left > *right ? '>' : '=';
        if (words_[index].find(relation) != std::string::npos) continue;
        test.fail("breaks the constraint " + join(words_, " ") + " of " + place_,
                  "Mend the test, or the constraint");
    }
}

}  // namespace judge::package
