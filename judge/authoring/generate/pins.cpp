#include "authoring/generate/pins.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"

namespace judge::authoring {
namespace {

constexpr auto none = std::string_view::npos;

struct Edit {
    std::size_t replaced_length = 0;
    std::string text;
};

// Filler of the same length lets the text be parsed without moving anything in it.
std::string with_constants_masked(std::string text, const package::Constants& constants) {
    for (const auto& [sequence, value] : constants)
        text = replace_all(text, sequence, std::string(sequence.size(), 'x'));
    return text;
}

class PinEditor {
public:
    explicit PinEditor(std::string_view text) : text_(text) {}

    void pin(const Yaml& entry, const Pins& pins) {
        Strings missing;
        for (const auto& [key, hash] : {std::pair("input_sha256", pins.input_sha256),
                                        std::pair("answer_sha256", pins.answer_sha256)}) {
            if (!replace(entry, key, hash)) missing.push_back(key + (": " + hash));
        }
        if (missing.empty()) return;
        const std::size_t first_key = entry.key_offsets().front().second;
        if (entry.is_braced()) return add_within_braces(first_key, missing);
        add_lines(first_key, missing);
    }

    std::string apply_to(std::string_view original) const {
        std::string edited;
        std::size_t copied = 0;
        for (const auto& [offset, edit] : edits_) {
            edited.append(original.substr(copied, offset - copied)).append(edit.text);
            copied = offset + edit.replaced_length;
        }
        return edited.append(original.substr(copied));
    }

private:
    std::size_t end_of_line(std::size_t offset) const {
        return std::min(text_.find_first_of("\r\n", offset), text_.size());
    }

    // False if the entry has no such key of its own.
    bool replace(const Yaml& entry, const std::string& key, const std::string& hash) {
        for (const auto& [name, offset] : entry.key_offsets()) {
            if (to_lower(name) != key) continue;
            const std::string old = entry[key].text();
            if (to_lower(old) == hash) return true;
            const std::size_t value = text_.find(':', offset) + 1;
            if (old.empty()) {
                edits_[value] = {length_of_blank(value), " " + hash};
            } else if (const std::size_t found = text_.find(old, value); found != none) {
                edits_[found] = {old.size(), hash};
            }
            return true;
        }
        return false;
    }

    // Of `~`, `null` or `""`, with the spaces before it.
    std::size_t length_of_blank(std::size_t value) const {
        const std::size_t start = text_.find_first_not_of(" \t", value);
        const std::size_t end = std::min(text_.find_first_of(" \t\r\n,}#", start), text_.size());
        return start < end ? end - value : 0;
    }

    void add_lines(std::size_t first_key, const Strings& lines) {
        const std::size_t indent = first_key - (text_.rfind('\n', first_key) + 1);
        std::size_t end = end_of_line(first_key);
        for (std::size_t start = text_.find('\n', end); start != none;
             start = text_.find('\n', start)) {
            ++start;
            const std::string_view line = text_.substr(start, end_of_line(start) - start);
            if (trim(line).empty() || trim(line).starts_with('#')) continue;
            if (line.find_first_not_of(' ') < indent) break;
            end = start + line.size();
        }
        const bool crlf = text_.substr(0, first_key - indent).ends_with("\r\n");
        const std::string new_line = (crlf ? "\r\n" : "\n") + std::string(indent, ' ');
        add(end, new_line + join(lines, new_line));
    }

    void add_within_braces(std::size_t first_key, const Strings& members) {
        std::size_t last = first_key;
        int depth = 1;
        for (std::size_t at = first_key; at < text_.size(); ++at) {
            const char byte = text_[at];
            const bool starts_value =
                at == first_key || std::string_view(",:[{'").find(text_[last]) != none;
            if (byte == '#' && is_space(text_[at - 1])) {
                at = end_of_line(at);
                continue;
            }
            if ((byte == '"' || byte == '\'') && starts_value) at = closing_quote(at);
            if (byte == '{' || byte == '[') ++depth;
            if ((byte == '}' || byte == ']') && --depth == 0) break;
            if (!is_space(byte)) last = at;
        }
        add(last + 1, (text_[last] == ',' ? " " : ", ") + join(members, ", "));
    }

    std::size_t closing_quote(std::size_t opening) const {
        std::size_t at = opening + 1;
        for (; at < text_.size() && text_[at] != text_[opening]; ++at) {
            if (text_[opening] == '"' && text_[at] == '\\') ++at;
        }
        return std::min(at, text_.size() - 1);
    }

    // A blank pin that ends its entry is filled at this same place. An alias brings us here twice.
    void add(std::size_t offset, const std::string& text) {
        std::string& added = edits_[offset].text;
        if (!added.ends_with(text)) added += text;
    }

    std::string_view text_;
    std::map<std::size_t, Edit> edits_;
};

// All that a document says, but for its pins.
std::string outline_of(const Yaml& value) {
    if (!value.is_map() && !value.is_list()) return value.text() + '\0';
    std::string outline;
    if (value.is_list()) {
        for (const Yaml& item : value.items()) outline += outline_of(item);
    } else {
        for (const auto& [key, member] : value.entries()) {
            if (!to_lower(key).ends_with("_sha256")) outline += key + ":" + outline_of(member);
        }
    }
    return "(" + outline + ")";
}

bool only_pins_changed(const Yaml& before, const Yaml& after,
                       const std::map<std::string, Pins>& pins) {
    std::map<std::string, Pins> written;
    for (const auto& [name, entry] : after["tests"].entries()) {
        written[name] = {to_lower(entry["input_sha256"].text()),
                         to_lower(entry["answer_sha256"].text())};
    }
    return written == pins && outline_of(before) == outline_of(after);
}

}  // namespace

std::string with_pins(const Bytes& saved, const fs::path& file,
                      const std::map<std::string, Pins>& pins,
                      const package::Constants& constants) try {
    const std::string mark(saved.view().starts_with(utf8_mark) ? utf8_mark : "");
    std::string text(saved.view().substr(mark.size()));
    // UTF-16, and lines that end in CR alone, come back as clean text.
    const Bytes clean = clean_text(saved);
    if (replace_all(text, "\r\n", "\n") != clean.view()) text = clean.view();

    const std::string masked = with_constants_masked(text, constants);
    PinEditor editor(masked);
    for (const auto& [name, entry] : Yaml::parse(masked, file)["tests"].entries()) {
        if (pins.contains(name)) editor.pin(entry, pins.at(name));
    }
    const std::string edited = editor.apply_to(text);
    const auto parse = [&](const std::string& version) {
        return Yaml::parse(package::with_constants(Bytes(version), constants).view(), file);
    };
    if (!only_pins_changed(parse(text), parse(edited), pins)) throw InputError("");
    return mark + edited;
} catch (const InputError&) {
    throw InputError(file.string(), "has a layout in which the hashes cannot safely be written",
                     "Write each test out in full, without aliases or constants in its name");
}

}  // namespace judge::authoring
