#include "check/compare.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/encoding.hpp"
#include "check/skip_alike.hpp"

namespace judge::check {
namespace {

class Tokens {
public:
    explicit Tokens(std::string_view text) : text_(text) {}

    std::string_view take_space() { return take_while(true); }
    /// Empty at the end.
    std::string_view take_token() { return take_while(false); }
    /// Where the last thing taken starts.
    std::size_t offset() const { return start_; }
    std::string_view rest() const { return text_.substr(end_); }
    void skip(std::size_t count) { end_ += count; }

private:
    std::string_view take_while(bool space) {
        start_ = end_;
        while (end_ < text_.size() && is_space(text_[end_]) == space) ++end_;
        return {text_.data() + start_, end_ - start_};
    }

    std::string_view text_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
};

bool equal_but_for_case(std::string_view left, std::string_view right) {
    return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                      [](char first, char second) { return to_lower(first) == to_lower(second); });
}

// Two tokens that differ only in one of these would look alike.
std::string spell_out_invisible(std::string text) {
    constexpr std::array<std::pair<const char*, const char*>, 8> invisible{
        {{"\u00A0", R"(\u00A0)"},
         {"\u00AD", R"(\u00AD)"},
         {"\u200B", R"(\u200B)"},
         {"\u200C", R"(\u200C)"},
         {"\u200D", R"(\u200D)"},
         {"\u202F", R"(\u202F)"},
         {"\u2060", R"(\u2060)"},
         {"\uFEFF", R"(\uFEFF)"}}};
    for (const auto& [character, name] : invisible) text = replace_all(text, character, name);
    return text;
}

// Long tokens are shown from just before they part, or both might look the same.
std::string quote(std::string_view shown, std::string_view other) {
    constexpr std::size_t width = 40;
    const auto parting = static_cast<std::size_t>(
        std::mismatch(shown.begin(), shown.end(), other.begin(), other.end()).first -
        shown.begin());
    const std::size_t skipped = parting < width ? 0 : parting - width / 2;
    const std::string text =
        spell_out_invisible(escape_line(shorten(shown.substr(skipped), width)));
    return (skipped == 0 ? "\"" : "\"...") + replace_all(text, "\\x09", "\\t") + "\"";
}

std::string contrast(std::string_view expected, std::string_view found) {
    return "expected " + quote(expected, found) + ", found " + quote(found, expected);
}

std::string encoding_note(std::string_view expected, std::string_view found) {
    if (is_in_code_page(expected) && is_utf8(found)) return ": the answer file is not in UTF-8";
    if (is_utf8(expected) && is_in_code_page(found)) return ": the output is not in UTF-8";
    return "";
}

// Why two tokens that are not identical fail to match, if they do.
std::optional<std::string> token_fault(std::string_view expected, std::string_view found,
                                       const CompareOptions& options) {
    if (expected.empty()) return "expected the end of the output, found " + quote(found, "");
    if (found.empty()) return "expected " + quote(expected, "") + ", found the end of the output";

    const bool tolerant = options.absolute_tolerance || options.relative_tolerance;
    if (const auto expected_value = tolerant ? parse_number(expected) : std::nullopt) {
        const auto found_value = parse_number(found);
        if (!found_value) return contrast(expected, found) + ", which is not a number";
        if (within_tolerance(*expected_value, *found_value, options)) return std::nullopt;
        return contrast(expected, found) + ", which is not within the tolerance";
    }
    if (!equal_but_for_case(expected, found))
        return contrast(expected, found) + encoding_note(expected, found);
    if (!options.case_sensitive) return std::nullopt;
    return contrast(expected, found) + ": only the letter case differs";
}

// What counts of the space between two tokens: its line feeds, and perhaps the blanks after the
// last.
std::pair<std::ptrdiff_t, std::string_view> layout_of(std::string_view space,
                                                      const CompareOptions& options) {
    return {std::ranges::count(space, '\n'),
            options.by_line ? space.substr(space.rfind('\n') + 1) : ""};
}

}  // namespace

bool within_tolerance(double expected, double found, const CompareOptions& options) {
    const double error = std::abs(found - expected);
    return (options.absolute_tolerance && error <= *options.absolute_tolerance) ||
           (options.relative_tolerance &&
            error <= *options.relative_tolerance * std::abs(expected));
}

std::optional<Difference> compare(std::string_view answer, std::string_view output,
                                  const CompareOptions& options) {
    Tokens expected(answer);
    Tokens found(output);
    const auto difference = [&](const std::string& fault) {
        return Difference{"line " + std::to_string(line_at(output, found.offset())) + ": " + fault,
                          expected.offset(), found.offset()};
    };

    // A wrong token is the more useful thing to report, so wrong spacing waits for the end.
    std::optional<Difference> spacing;
    while (true) {
        const bool spacing_matters =
            (options.space_change_sensitive || options.by_line || options.white_diff) && !spacing;
        const Lengths alike = skip_alike(expected.rest(), found.rest(), spacing_matters);
        expected.skip(alike.answer);
        found.skip(alike.output);

        const std::string_view expected_space = expected.take_space();
        const std::string_view found_space = found.take_space();
        const auto is_forgiven = [&] {
            return !options.space_change_sensitive &&
                   (expected.rest().empty() ||
                    layout_of(expected_space, options) == layout_of(found_space, options));
        };
        if (spacing_matters && expected_space != found_space && !is_forgiven()) {
            spacing =
                difference(contrast(expected_space, found_space) + ": only the spacing differs");
        }
        const std::string_view expected_token = expected.take_token();
        const std::string_view found_token = found.take_token();
        if (expected_token == found_token) {
            if (expected_token.empty()) return spacing;
        } else if (const auto fault = token_fault(expected_token, found_token, options)) {
            return difference(*fault);
        }
    }
}

}  // namespace judge::check
