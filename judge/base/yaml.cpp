#include "base/yaml.hpp"

#include <yaml-cpp/anchor.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <sstream>
#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/number.hpp"
#include "base/units.hpp"

namespace judge {

struct Yaml::Node {
    enum class Kind { null, scalar, list, map };
    Kind kind = Kind::null;
    int line = 0;
    bool quoted = false;
    std::string text;
    /// A map's keys and values alternate.
    std::vector<std::shared_ptr<const Node>> children;
    /// How large and how deep it would be with every alias written out.
    std::size_t weight = 1;
    std::size_t depth = 1;
};

namespace {

using Node = Yaml::Node;
using Kind = Node::Kind;

constexpr std::size_t largest_yaml_bytes = 4 * mib;
constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t heaviest_document = 4 * largest_yaml_bytes;

constexpr const char* odd_space_remedy = "Replace its no-break or wide spaces with plain ones";

bool has_odd_space(std::string_view text) {
    return text.find("\u00A0") != text.npos || text.find("\u3000") != text.npos;
}

class TreeBuilder final : public YAML::EventHandler {
public:
    explicit TreeBuilder(const std::string& origin) : origin_(origin) {}

    std::shared_ptr<const Node> root;

    [[noreturn]] void refuse(const YAML::Mark& mark, const std::string& cause,
                             const char* remedy) const {
        throw InputError(origin_ + ":" + std::to_string(std::max(mark.line, 0) + 1),
                         "is not usable YAML: " + cause, remedy);
    }
    [[noreturn]] void refuse(const std::string& cause, const char* remedy) const {
        refuse(mark_, cause, remedy);
    }

    // yaml-cpp keeps some hundred bytes for each open bracket before it reports the first.
    void bound_brackets(std::string_view text) const {
        constexpr std::size_t most_open = 10'000;
        std::size_t open = 0;
        for (const char byte : text) {
            if (byte == '[' || byte == '{') ++open;
            if ((byte == ']' || byte == '}') && open > 0) --open;
            if (open > most_open) check_depth(open);
        }
    }

    void OnDocumentStart(const YAML::Mark& mark) override {
        // At a stray comma, yaml-cpp starts empty documents for ever.
        if (std::exchange(document_start_, mark.pos) == mark.pos)
            refuse(mark, "this cannot start a value", "Remove it, or quote the text");
        anchors_.clear();
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        open(Kind::null, mark, anchor);
        close();
    }
    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        Node& node = open(Kind::scalar, mark, anchor);
        node.text = value;
        node.quoted = tag == "!";
        node.weight += value.size();
        close();
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        mark_ = mark;
        if (!anchors_.contains(anchor)) refuse("an alias refers to itself", "Write it out");
        add(anchors_[anchor]);
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open(Kind::list, mark, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(Kind::map, mark, anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    void check_depth(std::size_t depth) const {
        if (depth > deepest_nesting) {
            refuse("it is nested more than " + std::to_string(deepest_nesting) + " levels deep",
                   "Flatten it");
        }
    }
    Node& open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
        mark_ = mark;
        open_.emplace_back(std::make_shared<Node>(Node{kind, mark.line + 1}), anchor);
        check_depth(open_.size());
        return *open_.back().first;
    }
    void close() {
        const auto [node, anchor] = open_.back();
        open_.pop_back();
        if (anchor != YAML::NullAnchor) anchors_[anchor] = node;
        add(node);
    }
    void add(const std::shared_ptr<const Node>& node) {
        if (open_.empty()) {
            if (node->kind == Kind::null) return;
            if (root)
                refuse(YAML::Mark(),
                       "a second document starts on line " + std::to_string(node->line),
                       "Remove the '---' or '...' before that line, or mend its indentation");
            root = node;
            return;
        }
        Node& parent = *open_.back().first;
        parent.children.push_back(node);
        parent.weight += node->weight;
        parent.depth = std::max(parent.depth, node->depth + 1);
        check_depth(parent.depth);
        if (parent.weight > heaviest_document) {
            refuse("its aliases expand to more than " + size_text(heaviest_document),
                   "Use fewer of them");
        }
    }

    const std::string& origin_;
    int document_start_ = -1;
    YAML::Mark mark_;
    std::vector<std::pair<std::shared_ptr<Node>, YAML::anchor_t>> open_;
    std::map<YAML::anchor_t, std::shared_ptr<const Node>> anchors_;
};

}  // namespace

Yaml Yaml::parse(std::string_view text, const std::string& origin) {
    TreeBuilder builder(origin);
    builder.bound_brackets(text);
    try {
        // yaml-cpp lets a quote stay open if the text ends with a line end.
        std::istringstream stream{std::string(text) + "\n#"};
        for (YAML::Parser parser(stream); parser.HandleNextDocument(builder);) continue;
    } catch (const YAML::Exception& error) {
        if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR)
            builder.refuse("a quote on or after this line is never closed",
                           "Close it with a plain \" or '");
        builder.refuse(error.mark, error.msg,
                       has_odd_space(text)
                           ? odd_space_remedy
                           : "Mend that line: indent with spaces, and quote text that holds ': '");
    }
    Yaml yaml;
    yaml.node_ = builder.root;
    yaml.origin_ = origin;
    return yaml;
}

Yaml Yaml::load(const fs::path& file) {
    return parse(read(file).view(), file.string());
}

Bytes Yaml::read(const fs::path& file) {
    return read_text(file, largest_yaml_bytes);
}

Yaml::operator bool() const {
    return node_ && node_->kind != Kind::null;
}

bool Yaml::is_map() const {
    return node_ && node_->kind == Kind::map;
}

bool Yaml::is_list() const {
    return node_ && node_->kind == Kind::list;
}

bool Yaml::is_quoted() const {
    return node_ && node_->quoted;
}

Yaml Yaml::child(std::shared_ptr<const Node> node, std::string_view key) const {
    Yaml yaml;
    yaml.node_ = std::move(node);
    yaml.origin_ = origin_;
    yaml.key_path_ = key_path_ + (key_path_.empty() || key.empty() ? "" : ".") + std::string(key);
    return yaml;
}

Yaml Yaml::operator[](std::string_view key) const {
    if (!*this) return child(nullptr, key);
    if (!is_map()) fail("is not a map", "Write it as lines of 'key: value'");
    std::shared_ptr<const Node> own;
    Yaml merged = child(nullptr, key);
    const auto& children = node_->children;
    for (std::size_t index = 0; index + 1 < children.size(); index += 2) {
        const std::string& name = children[index]->text;
        if (name.size() == key.size() && to_lower(name) == to_lower(key)) {
            if (own) child(children[index + 1], key).fail("is given twice", "Keep one of them");
            own = children[index + 1];
        }
        if (name != "<<") continue;
        for (const Yaml& base : child(children[index + 1], "").items()) {
            merged = merged.or_else(base[key]);
        }
    }
    return own ? child(own, key) : merged;
}

const Yaml& Yaml::required() const {
    if (!*this) fail("is missing", "Add it");
    return *this;
}

std::vector<std::pair<std::string, Yaml>> Yaml::entries() const {
    std::vector<std::pair<std::string, Yaml>> found;
    std::vector<std::pair<std::string, Yaml>> merged;
    if (!*this) return found;
    if (!is_map()) fail("is not a map", "Write it as lines of 'key: value'");
    const auto& children = node_->children;
    for (std::size_t index = 0; index + 1 < children.size(); index += 2) {
        const std::string& name = children[index]->text;
        if (name != "<<") {
            found.emplace_back(name, child(children[index + 1], name));
            continue;
        }
        for (const Yaml& base : child(children[index + 1], "").items()) {
            for (const auto& entry : base.entries()) merged.push_back(entry);
        }
    }
    std::set<std::string> keys;
    for (const auto& entry : found) keys.insert(entry.first);
    for (const auto& entry : merged) {
        if (keys.insert(entry.first).second) found.push_back(entry);
    }
    return found;
}

std::vector<Yaml> Yaml::items() const {
    if (!*this) return {};
    if (!is_list()) return {*this};
    std::vector<Yaml> found;
    found.reserve(node_->children.size());
    for (const auto& item : node_->children) found.push_back(child(item, ""));
    return found;
}

Strings Yaml::texts() const {
    Strings found;
    for (const Yaml& item : items()) found.push_back(item.text());
    return found;
}

std::string Yaml::text(std::string_view fallback) const {
    if (!*this) return std::string(fallback);
    if (node_->kind != Kind::scalar) fail("is a list or a map", "Give it a single value");
    return node_->text;
}

std::string Yaml::choice(const Strings& choices) const {
    std::string chosen = to_lower(trim(text(choices.front())));
    if (has(choices, chosen)) return chosen;
    fail("'" + shorten(chosen, 60) + "' is not a value that it can have",
         suggest(chosen, choices, "Use one of: " + join(choices, ", ")));
}

std::optional<double> Yaml::number(double least, double most) const {
    if (!*this) return std::nullopt;
    return require_number(text(), least, most, place());
}

std::optional<double> Yaml::whole_number(double least, double most) const {
    const auto value = number(least, most);
    if (value && *value != std::floor(*value)) fail("is not a whole number", "Round it");
    return value;
}

bool Yaml::flag(bool fallback) const {
    if (!*this) return fallback;
    return has({"true", "yes", "on"}, choice({"true", "false", "yes", "no", "on", "off"}));
}

bool Yaml::has_key(std::string_view key) const {
    return std::ranges::any_of(entries(),
                               [key](const auto& entry) { return to_lower(entry.first) == key; });
}

std::vector<Yaml> Yaml::keys() const {
    std::vector<Yaml> found;
    for (std::size_t index = 0; is_map() && index < node_->children.size(); index += 2)
        found.push_back(child(node_->children[index], ""));
    return found;
}

Yaml Yaml::with_texts(const std::function<std::string(const std::string&)>& change) const {
    if (!node_) return *this;
    const auto copy = std::make_shared<Node>(*node_);
    copy->text = change(copy->text);
    for (auto& part : copy->children) part = child(part, "").with_texts(change).node_;
    return child(copy, "");
}

void Yaml::warn_of_unknown_keys(std::string_view known, Strings& warnings) const {
    const Strings keys = split_words(known);
    for (const auto& [key, value] : entries()) {
        if (has(keys, to_lower(key))) continue;
        if (has_odd_space(key)) value.fail("is not a key", odd_space_remedy);
        warnings.emplace_back(
            trim(value.place() + ": unknown key, ignored. " + suggest(key, keys, "")));
    }
}

std::string Yaml::place() const {
    return origin_ + (node_ ? ":" + std::to_string(node_->line) : "") +
           (key_path_.empty() ? "" : ": " + key_path_);
}

void Yaml::fail(std::string_view cause, std::string_view remedy) const {
    throw InputError(place(), cause, remedy);
}

}  // namespace judge
