// YAML that knows where it came from, so that every complaint names the file, line and key.
// yaml-cpp parses; its headers stay in yaml.cpp.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {

/// A value, or the absence of one. Every accessor throws an InputError for the wrong kind.
class Yaml {
public:
    Yaml() = default;
    /// `origin` names the text in messages.
    static Yaml parse(std::string_view text, const std::string& origin);
    static Yaml load(const fs::path& file);
    /// The text that `load` parses.
    static Bytes read(const fs::path& file);

    /// False if missing or null.
    explicit operator bool() const;
    bool is_map() const;
    bool is_list() const;
    /// Whether it is a text in quotes, and so no number.
    bool is_quoted() const;

    /// Keys match in any letter case.
    Yaml operator[](std::string_view key) const;
    /// This value, or `fallback` if there is none.
    Yaml or_else(const Yaml& fallback) const { return *this ? *this : fallback; }
    /// This value, which must be there.
    const Yaml& required() const;

    std::vector<std::pair<std::string, Yaml>> entries() const;
    /// A single value counts as a list of one.
    std::vector<Yaml> items() const;
    Strings texts() const;
    std::string text(std::string_view fallback = "") const;
    /// The text in lower case, which must be among `choices`. The first is the default.
    std::string choice(const Strings& choices) const;
    std::optional<double> number(double least, double most) const;
    std::optional<double> whole_number(double least, double most) const;
    bool flag(bool fallback) const;

    /// Unlike `[key]`, this tells a missing key from a null value. `key` is in lower case.
    bool has_key(std::string_view key) const;
    /// A map's own keys, as values.
    std::vector<Yaml> keys() const;
    /// A copy in which `change` has been applied to every single value and key.
    Yaml with_texts(const std::function<std::string(const std::string&)>& change) const;

    /// Adds a warning for each key that is not among the space-separated `known`.
    void warn_of_unknown_keys(std::string_view known, Strings& warnings) const;
    /// The file, line and key, for messages.
    std::string place() const;
    [[noreturn]] void fail(std::string_view cause, std::string_view remedy) const;

    struct Node;

private:
    Yaml child(std::shared_ptr<const Node> node, std::string_view key) const;

    std::shared_ptr<const Node> node_;
    std::string origin_;
    std::string key_path_;
};

}  // namespace judge
