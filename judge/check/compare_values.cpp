#include "check/compare_values.hpp"

#include <algorithm>
#include <cmath>

#include "base/encoding.hpp"

namespace judge::check {
namespace {

bool is_integer(const std::string& number) {
    return number.find_first_not_of("-0123456789") == std::string::npos;
}

// All the digits of a number that has no fraction. A double would lose those of a long integer.
std::string digits_of(const JsonValue& number) {
    std::string text = number.str();
    if (is_integer(text)) return text;
    const double value = number.number().value_or(0) + 0.0;  // Minus zero becomes zero.
    if (!std::isfinite(value) || value != std::trunc(value)) return text;
    text = std::to_string(value);
    return text.substr(0, text.find('.'));
}

bool numbers_match(const JsonValue& expected, const JsonValue& found,
                   const CompareOptions& options) {
    if (digits_of(expected) == digits_of(found)) return true;
    // A count that is off by one is not a rounding error.
    if (is_integer(expected.str()) && is_integer(found.str())) return false;
    const double wanted = expected.number().value_or(0);
    return std::isfinite(wanted) && within_tolerance(wanted, found.number().value_or(0), options);
}

std::string shown(const JsonValue& value) {
    return escape_line(shorten(value.str(), 100));
}

std::string fault_at(const std::string& place, const std::string& fault) {
    return (place.empty() ? "" : "at " + escape_line(shorten(place, 100)) + ": ") + fault;
}

std::optional<std::string> difference_at(const std::string& place, const JsonValue& expected,
                                         const JsonValue& found, const CompareOptions& options) {
    const auto contrast = [&] {
        return fault_at(place, "expected " + shown(expected) + ", found " + shown(found));
    };
    if (expected.is_list() && found.is_list()) {
        const std::vector<JsonValue> wanted = expected.items();
        const std::vector<JsonValue> got = found.items();
        if (wanted.size() != got.size()) {
            return contrast() + ", whose length is " + std::to_string(got.size()) + " and not " +
                   std::to_string(wanted.size());
        }
        for (std::size_t index = 0; index < wanted.size(); ++index) {
            if (auto fault = difference_at(place + "[" + std::to_string(index) + "]", wanted[index],
                                           got[index], options))
                return fault;
        }
        return std::nullopt;
    }
    if (expected.is_object() && found.is_object()) {
        Strings wanted = expected.keys();
        Strings got = found.keys();
        std::ranges::sort(wanted);
        std::ranges::sort(got);
        if (wanted != got) return contrast() + ", which has other keys";
        for (const std::string& key : wanted) {
            if (auto fault =
                    difference_at(place + "[\"" + key + "\"]", expected[key], found[key], options))
                return fault;
        }
        return std::nullopt;
    }
    bool match = false;
    if (expected.is_number() && found.is_number()) {
        match = numbers_match(expected, found, options);
    } else if (expected.is_text() && found.is_text() && !options.case_sensitive) {
        match = to_lower(expected.text()) == to_lower(found.text());
    } else {
        match = expected.str() == found.str();
    }
    return match ? std::nullopt : std::optional(contrast());
}

}  // namespace

std::optional<std::string> compare_values(const JsonValue& expected, const JsonValue& found,
                                          const CompareOptions& options) {
    return difference_at("", expected, found, options);
}

}  // namespace judge::check
