// A text with a version for each audience. Each part of it is given its audience where it is
// written, so that hiding a secret never depends on searching a text.
#pragma once

#include <string>
#include <string_view>

namespace judge {

struct Message {
    /// All of it.
    std::string jury;
    /// For contestants who are shown the test that it is about.
    std::string with_test;
    /// For any contestant.
    std::string anyone;

    bool empty() const { return jury.empty(); }
    bool operator==(const Message&) const = default;

    /// With `change` applied to each version.
    Message map(const auto& change) const {
        return {change(jury), change(with_test), change(anyone)};
    }
};

/// The judge's own words, which quote no test and no program of the jury's.
inline Message for_anyone(const std::string& text) {
    return {text, text, text};
}
/// Words that may quote the test, or the submission's output on it.
inline Message about_test(const std::string& text) {
    return {text, text, ""};
}
/// Words that may hold anything.
inline Message for_jury(const std::string& text) {
    return {text, "", ""};
}

/// The same, with the judge's own words in their place for everyone else.
inline Message for_jury_or(const std::string& text, const std::string& substitute) {
    return {text, substitute, substitute};
}

/// The separator stands only in the versions that have both parts.
Message joined(const Message& first, std::string_view separator, const Message& second);

inline Message operator+(const Message& first, const Message& second) {
    return joined(first, "", second);
}

}  // namespace judge
