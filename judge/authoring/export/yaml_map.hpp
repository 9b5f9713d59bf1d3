// Writes YAML in which text stays text, whatever it looks like.
#pragma once

#include "base/yaml.hpp"

namespace judge::authoring {

/// Keys come out in the order in which they were first set. Setting one again replaces its value.
class YamlMap {
public:
    YamlMap& text(const std::string& key, std::string_view value);
    YamlMap& texts(const std::string& key, const Strings& values);
    YamlMap& number(const std::string& key, double value);
    /// For the format's own words, such as `true` and `pass-fail`, which need no quotes.
    YamlMap& word(const std::string& key, const std::string& value);
    /// An empty map is left out.
    YamlMap& map(const std::string& key, const YamlMap& value);
    /// What was read elsewhere, with every single value as text. An absent one is left out.
    YamlMap& copy(const std::string& key, const Yaml& value);

    bool holds(const std::string& key) const;
    bool empty() const { return entries_.empty(); }
    std::string str() const;

private:
    YamlMap& set(const std::string& key, std::string after_colon);

    std::vector<std::pair<std::string, std::string>> entries_;
};

}  // namespace judge::authoring
