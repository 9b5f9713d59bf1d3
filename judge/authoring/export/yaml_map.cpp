#include "authoring/export/yaml_map.hpp"

#include <algorithm>

#include "base/encoding.hpp"

namespace judge::authoring {
namespace {

// Parsers refuse control characters, and YAML 1.1 takes U+2028 and U+2029 for line ends.
std::string escaped(std::string_view character) {
    const auto first = static_cast<unsigned char>(character.front());
    if (character == "\"" || character == "\\") return "\\" + std::string(character);
    if (character == "\n") return "\\n";
    if (character == "\u2028") return "\\L";
    if (character == "\u2029") return "\\P";
    const bool is_control =
        character.size() == 1 ? first < 0x20 || first >= 0x7f : character < "\u00a0";
    return is_control ? "\\u00" + to_hex(character.substr(character.size() - 1))
                      : std::string(character);
}

std::string in_quotes(std::string_view text) {
    std::string result = "\"";
    while (!text.empty()) {
        const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
        result += escaped(text.substr(0, length));
        text.remove_prefix(length);
    }
    return result + "\"";
}

// Norwegian's code is `no`, which YAML 1.1 reads as false.
std::string as_key(const std::string& key) {
    const bool plain = key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos &&
                       !has({"", "y", "n", "yes", "no", "on", "off", "true", "false", "null"}, key);
    return plain ? key : in_quotes(key);
}

std::string on_one_line(const Yaml& value) {
    Strings parts;
    if (value.is_map()) {
        for (const auto& [key, item] : value.entries())
            parts.push_back(as_key(key) + ": " + on_one_line(item));
        return "{" + join(parts, ", ") + "}";
    }
    if (!value.is_list()) return value ? in_quotes(value.text()) : "null";
    for (const Yaml& item : value.items()) parts.push_back(on_one_line(item));
    return "[" + join(parts, ", ") + "]";
}

}  // namespace

YamlMap& YamlMap::set(const std::string& key, std::string after_colon) {
    auto entry = std::find_if(entries_.begin(), entries_.end(),
                              [&key](const auto& other) { return other.first == key; });
    if (entry == entries_.end()) entry = entries_.insert(entry, {key, ""});
    entry->second = std::move(after_colon);
    return *this;
}

YamlMap& YamlMap::word(const std::string& key, const std::string& value) {
    return set(key, " " + value + "\n");
}

YamlMap& YamlMap::text(const std::string& key, std::string_view value) {
    return word(key, in_quotes(value));
}

YamlMap& YamlMap::texts(const std::string& key, const Strings& values) {
    Strings items;
    for (const std::string& value : values) items.push_back(in_quotes(value));
    return word(key, "[" + join(items, ", ") + "]");
}

YamlMap& YamlMap::number(const std::string& key, double value) {
    std::string digits = format_number(value);
    // YAML 1.1 takes 1e-06 for text.
    const std::size_t exponent = digits.find('e');
    if (exponent != std::string::npos && digits.find('.') == std::string::npos)
        digits.insert(exponent, ".0");
    return word(key, digits);
}

YamlMap& YamlMap::map(const std::string& key, const YamlMap& value) {
    if (value.empty()) return *this;
    std::string lines = "\n";
    for (const std::string& line : split(value.str(), '\n')) lines += "  " + line + "\n";
    return set(key, std::move(lines));
}

YamlMap& YamlMap::copy(const std::string& key, const Yaml& value) {
    return value ? word(key, on_one_line(value)) : *this;
}

bool YamlMap::holds(const std::string& key) const {
    return std::ranges::any_of(entries_, [&key](const auto& entry) { return entry.first == key; });
}

std::string YamlMap::str() const {
    std::string text;
    for (const auto& [key, after_colon] : entries_) text += as_key(key) + ":" + after_colon;
    return text;
}

}  // namespace judge::authoring
