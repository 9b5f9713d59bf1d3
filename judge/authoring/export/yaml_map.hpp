// Writes YAML in which text stays text, whatever it looks like. yaml-cpp's emitter does the
// writing; its own tree is not used, since that cannot say which values need quotes.
#pragma once

#include <functional>

#include "base/yaml.hpp"

namespace YAML {  // NOLINT(readability-identifier-naming)
class Emitter;
}

namespace judge::authoring {

/// Keys come out in the order in which they were first set. Setting one again replaces its value.
class YamlMap {
public:
    YamlMap& text(const std::string& key, std::string_view value);
    YamlMap& texts(const std::string& key, const Strings& values);
    YamlMap& number(const std::string& key, double value);
    /// For the format's own words, such as `true` and `pass-fail`, which need no quotes.
    YamlMap& word(const std::string& key, const std::string& value);
    YamlMap& words(const std::string& key, const Strings& values);
    /// An empty map is left out.
    YamlMap& map(const std::string& key, const YamlMap& value);
    /// What was read elsewhere, with every single value as text. An absent one is left out.
    YamlMap& copy(const std::string& key, const Yaml& value);

    bool holds(const std::string& key) const;
    bool empty() const { return entries_.empty(); }
    std::string str() const;

private:
    /// Writes one value.
    using Writer = std::function<void(YAML::Emitter&)>;

    YamlMap& set(const std::string& key, Writer value);
    void write(YAML::Emitter& out) const;

    std::vector<std::pair<std::string, Writer>> entries_;
};

}  // namespace judge::authoring
