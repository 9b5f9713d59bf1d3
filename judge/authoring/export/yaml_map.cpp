#include "authoring/export/yaml_map.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "base/encoding.hpp"

namespace judge::authoring {
namespace {

// Always in quotes: the emitter would leave `no`, `1e3` and `12:30` bare.
void emit_text(YAML::Emitter& out, const std::string& text) {
    // Unless told to, it does not escape these. PyYAML refuses the first, and ends a line at the
    // others.
    const auto holds = [&text](const char* character) { return text.find(character) != text.npos; };
    if (holds("\x7F") || holds("\u2028") || holds("\u2029")) out << YAML::EscapeNonAscii;
    out << YAML::DoubleQuoted << (is_utf8(text) ? text : to_utf8(text, "ISO-8859-1").value());
}

// Norwegian's code is `no`, which YAML 1.1 reads as false.
void emit_key(YAML::Emitter& out, const std::string& key) {
    const bool plain = key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos &&
                       !has({"", "y", "n", "yes", "no", "on", "off", "true", "false", "null"}, key);
    out << YAML::Key;
    if (plain) {
        out << key;
    } else {
        emit_text(out, key);
    }
    out << YAML::Value;
}

void emit_copy(YAML::Emitter& out, const Yaml& value) {
    if (value.is_map()) {
        out << YAML::Flow << YAML::BeginMap;
        for (const auto& [key, item] : value.entries()) {
            emit_key(out, key);
            emit_copy(out, item);
        }
        out << YAML::EndMap;
    } else if (value.is_list()) {
        out << YAML::Flow << YAML::BeginSeq;
        for (const Yaml& item : value.items()) emit_copy(out, item);
        out << YAML::EndSeq;
    } else if (value) {
        emit_text(out, value.text());
    } else {
        out << YAML::LowerNull << YAML::Null;
    }
}

}  // namespace

YamlMap& YamlMap::set(const std::string& key, Writer value) {
    auto entry = std::find_if(entries_.begin(), entries_.end(),
                              [&key](const auto& other) { return other.first == key; });
    if (entry == entries_.end()) entry = entries_.insert(entry, {key, nullptr});
    entry->second = std::move(value);
    return *this;
}

YamlMap& YamlMap::word(const std::string& key, const std::string& value) {
    return set(key, [value](YAML::Emitter& out) { out << value; });
}

YamlMap& YamlMap::words(const std::string& key, const Strings& values) {
    return set(key, [values](YAML::Emitter& out) {
        out << YAML::Flow << YAML::BeginSeq;
        for (const std::string& value : values) out << value;
        out << YAML::EndSeq;
    });
}

YamlMap& YamlMap::text(const std::string& key, std::string_view value) {
    return set(key, [text = std::string(value)](YAML::Emitter& out) { emit_text(out, text); });
}

YamlMap& YamlMap::texts(const std::string& key, const Strings& values) {
    return set(key, [values](YAML::Emitter& out) {
        out << YAML::Flow << YAML::BeginSeq;
        for (const std::string& value : values) emit_text(out, value);
        out << YAML::EndSeq;
    });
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
    return value.empty() ? *this : set(key, [value](YAML::Emitter& out) { value.write(out); });
}

YamlMap& YamlMap::copy(const std::string& key, const Yaml& value) {
    return value ? set(key, [value](YAML::Emitter& out) { emit_copy(out, value); }) : *this;
}

bool YamlMap::holds(const std::string& key) const {
    return std::ranges::any_of(entries_, [&key](const auto& entry) { return entry.first == key; });
}

void YamlMap::write(YAML::Emitter& out) const {
    out << YAML::BeginMap;
    for (const auto& [key, write_value] : entries_) {
        emit_key(out, key);
        write_value(out);
    }
    out << YAML::EndMap;
}

std::string YamlMap::str() const {
    if (empty()) return "";
    YAML::Emitter out;
    write(out);
    return std::string(out.c_str()) + "\n";
}

}  // namespace judge::authoring
