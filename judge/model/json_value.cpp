#include "model/json_value.hpp"

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "model/json.hpp"
#include "model/kept_numbers.hpp"

namespace judge {
namespace {

const Json& json_at(const void* node) {
    static const Json absent;
    return node != nullptr ? *static_cast<const Json*>(node) : absent;
}

// Copying and printing recurse, and adding a key searches those before it. So both depth and keys
// have to be bounded before the text is parsed.
const char* excess_in(std::string_view text) {
    constexpr std::size_t deepest = 64;
    std::int64_t searches_left = 100'000'000 + 16 * static_cast<std::int64_t>(text.size());
    std::vector<std::int64_t> keys{0};
    bool in_string = false;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char byte = text[index];
        if (byte == '"') in_string = !in_string;
        if (in_string && byte == '\\') ++index;
        if (in_string) continue;
        if (byte == '[' || byte == '{') keys.push_back(0);
        if ((byte == ']' || byte == '}') && keys.size() > 1) keys.pop_back();
        if (byte == ':') searches_left -= keys.back()++;
        if (keys.size() > deepest + 1) return "is nested too deeply";
        if (searches_left < 0) return "has an object with too many keys";
    }
    return nullptr;
}

// Without the library's own code for the error, or its quotation of the text.
std::string cause_of(const Json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);
    return escape_line(shorten(cause.substr(0, cause.find("; last read")), 200));
}

}  // namespace

struct JsonValue::Document {
    Json root;
    std::string origin;
    bool has_kept_numbers;
};

JsonValue JsonValue::parse(std::string_view text, std::string origin, std::string remedy) {
    return parse(text, std::move(origin), std::move(remedy), false);
}

JsonValue JsonValue::parse_exact(std::string_view text, std::string origin, std::string remedy) {
    const std::optional<std::string> changed = with_numbers_kept(text);
    return parse(changed ? std::string_view(*changed) : text, std::move(origin), std::move(remedy),
                 changed.has_value());
}

JsonValue JsonValue::parse(std::string_view text, std::string origin, std::string remedy,
                           bool has_kept_numbers) {
    if (trim(text).empty()) throw InputError(origin, "is empty", remedy);
    if (const char* excess = excess_in(text)) throw InputError(origin, excess, remedy);
    Json root;
    try {
        root = Json::parse(text);
    } catch (const Json::exception& error) {
        const std::string cause = cause_of(error);
        throw InputError(
            origin, "is not JSON: " + cause,
            cause.find("ill-formed UTF-8") != std::string::npos ? "Save it as UTF-8" : remedy);
    }
    JsonValue value;
    value.document_ = std::make_shared<const Document>(
        Document{std::move(root), std::move(origin), has_kept_numbers});
    value.node_ = &value.document_->root;
    return value.with_remedy(std::move(remedy));
}

JsonValue JsonValue::with_remedy(std::string remedy) const {
    JsonValue value = *this;
    value.remedy_ = std::make_shared<const std::string>(std::move(remedy));
    return value;
}

std::optional<std::string_view> JsonValue::kept_number() const {
    const Json& json = json_at(node_);
    if (!json.is_string() || !document_->has_kept_numbers) return std::nullopt;
    return number_kept_in(json.get_ref<const std::string&>());
}

JsonValue JsonValue::child(const void* node, std::string path) const {
    JsonValue value;
    value.document_ = document_;
    value.node_ = node;
    value.path_ = std::move(path);
    value.remedy_ = remedy_;
    return value;
}

JsonValue::operator bool() const {
    return !json_at(node_).is_null();
}

bool JsonValue::is_object() const {
    return json_at(node_).is_object();
}

bool JsonValue::is_list() const {
    return json_at(node_).is_array();
}

bool JsonValue::is_text() const {
    return json_at(node_).is_string() && !kept_number();
}

bool JsonValue::is_number() const {
    return json_at(node_).is_number() || kept_number();
}

JsonValue JsonValue::operator[](const std::string& key) const {
    if (*this && !is_object()) fail("is not an object");
    const Json& json = json_at(node_);
    const auto found = json.find(key);
    return child(found == json.end() ? nullptr : &*found, path_.empty() ? key : path_ + "." + key);
}

JsonValue JsonValue::required() const {
    if (!*this) fail("is missing");
    return *this;
}

Strings JsonValue::keys() const {
    if (*this && !is_object()) fail("is not an object");
    Strings keys;
    for (const auto& item : json_at(node_).items()) keys.push_back(item.key());
    return keys;
}

std::vector<JsonValue> JsonValue::items() const {
    if (*this && !json_at(node_).is_array()) fail("is not a list");
    std::vector<JsonValue> items;
    for (const Json& item : json_at(node_))
        items.push_back(child(&item, path_ + "[" + std::to_string(items.size()) + "]"));
    return items;
}

std::string JsonValue::text() const {
    if (!*this) return "";
    if (!is_text()) fail("is not a string");
    return json_at(node_).get<std::string>();
}

std::string JsonValue::line() const {
    return escape_line(text());
}

std::optional<double> JsonValue::number() const {
    if (!*this) return std::nullopt;
    if (!is_number()) fail("is not a number");
    if (const auto kept = kept_number()) return std::strtod(std::string(*kept).c_str(), nullptr);
    return json_at(node_).get<double>();
}

double JsonValue::amount() const {
    const double given = number().value_or(0);
    if (given < 0 || given > 1e14) fail("is out of range");
    return given;
}

std::optional<bool> JsonValue::flag() const {
    if (!*this) return std::nullopt;
    if (!json_at(node_).is_boolean()) fail("is neither true nor false");
    return json_at(node_).get<bool>();
}

std::string JsonValue::str() const {
    std::string text = dump(json_at(node_));
    return node_ != nullptr && document_->has_kept_numbers ? with_numbers_restored(text) : text;
}

void JsonValue::fail(std::string_view cause) const {
    throw InputError(document_->origin + (path_.empty() ? "" : ": " + path_), cause, *remedy_);
}

}  // namespace judge
