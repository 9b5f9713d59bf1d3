// JSON that knows where it came from, so that every complaint names the file and the key.
// nlohmann_json parses.
#pragma once

#include <memory>

#include "base/text.hpp"

namespace judge {

/// A value, or the absence of one. Every accessor throws an InputError for the wrong kind.
class JsonValue {
public:
    /// `origin` names the text in messages, and `remedy` ends them.
    static JsonValue parse(std::string_view text, std::string origin, std::string remedy);
    /// The same, but keeps every digit of a long integer, and takes Python's `NaN` and `Infinity`.
    static JsonValue parse_exact(std::string_view text, std::string origin, std::string remedy);

    /// False if missing or null.
    explicit operator bool() const;
    bool is_object() const;
    bool is_list() const;
    bool is_text() const;
    bool is_number() const;

    JsonValue operator[](const std::string& key) const;
    /// This value, which must be there.
    JsonValue required() const;
    /// These are empty, or give nothing, for an absent value.
    Strings keys() const;
    std::vector<JsonValue> items() const;
    std::string text() const;
    /// The text as one line that is safe to print, since the file may have been edited.
    std::string line() const;
    std::optional<double> number() const;
    std::optional<bool> flag() const;
    /// A size, a time or a count. It is 0 if absent, and never negative or vast.
    double amount() const;
    std::size_t count() const { return static_cast<std::size_t>(amount()); }
    /// The value as compact JSON.
    std::string str() const;
    /// The same value, whose complaints, and those of its parts, end in another remedy.
    JsonValue with_remedy(std::string remedy) const;

    [[noreturn]] void fail(std::string_view cause) const;

private:
    struct Document;

    static JsonValue parse(std::string_view text, std::string origin, std::string remedy,
                           bool has_kept_numbers);
    /// The text of a number that `parse_exact` has kept, or else nothing.
    std::optional<std::string_view> kept_number() const;
    JsonValue child(const void* node, std::string path) const;

    std::shared_ptr<const Document> document_;
    const void* node_ = nullptr;
    std::string path_;
    std::shared_ptr<const std::string> remedy_;
};

}  // namespace judge
