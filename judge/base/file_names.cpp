#include "base/file_names.hpp"

#include <algorithm>
#include <charconv>

namespace judge {
namespace {

bool continues_a_path(char byte) {
    return is_letter_or_digit(byte) || std::string_view("_-./").find(byte) != std::string::npos;
}

std::size_t leading_number(std::string_view text) {
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

// As in `a.cpp:7`, Python's `"a.py", line 7` and Free Pascal's `line 7 of a.pas`. Otherwise 0.
std::size_t line_number_beside(std::string_view before, std::string_view after) {
    for (const std::string_view link : {":", "\", line "}) {
        if (after.starts_with(link)) return leading_number(after.substr(link.size()));
    }
    if (!before.ends_with(" of ")) return 0;
    constexpr std::string_view word = "line ";
    before.remove_prefix(before.size() - std::min<std::size_t>(before.size(), 20));
    const std::size_t found = before.rfind(word);
    return found == std::string_view::npos ? 0 : leading_number(before.substr(found + word.size()));
}

}  // namespace

FileNames::FileNames(std::vector<Name> names, Strings roots)
    : known_(std::make_shared<Known>(Known{std::move(names), std::move(roots)})) {}

FileNames::Mention FileNames::name_at(std::string_view text) const {
    for (const Name& name : known_->names) {
        const std::size_t bytes = name.staged.size();
        if (text.starts_with(name.staged) &&
            (bytes == text.size() || !continues_a_path(text[bytes])))
            return {&name, bytes};
    }
    return {};
}

FileNames::Mention FileNames::mention_at(std::string_view text, std::size_t offset) const {
    // Node names a module by its URL.
    constexpr std::string_view scheme = "file://";
    if (offset > 0 && continues_a_path(text[offset - 1])) return {};
    const std::string_view rest = text.substr(offset);
    const auto after = [&](std::size_t skipped) {
        const Mention found = name_at(rest.substr(skipped));
        return Mention{found.name, skipped + found.bytes};
    };
    const std::size_t path = rest.starts_with(scheme) ? scheme.size() : 0;
    for (const std::string& root : known_->roots) {
        if (!rest.substr(path).starts_with(root)) continue;
        for (std::size_t end = path + root.size(); end < rest.size() && continues_a_path(rest[end]);
             ++end) {
            if (rest[end] == '/' && after(end + 1).name != nullptr) return after(end + 1);
        }
    }
    // The program's own words may hold such a name, but only a tool's go on to a place in the file.
    const Mention bare = after(rest.starts_with("./") ? 2 : 0);
    const bool is_a_place = rest.substr(bare.bytes, 1).find_first_of(":(\",") == 0 ||
                            text.substr(0, offset).ends_with(" of ");
    return is_a_place ? bare : Mention();
}

std::string FileNames::restore(std::string_view text) const {
    if (!known_) return std::string(text);
    // Names can make a text many times longer, and what a runtime says comes last.
    constexpr std::size_t most_searched_bytes = 256 * 1024;
    std::string restored(text.substr(0, text.size() - std::min(text.size(), most_searched_bytes)));
    for (std::size_t offset = restored.size(); offset < text.size();) {
        const Mention found = mention_at(text, offset);
        if (found.name != nullptr) {
            restored += found.name->written;
            offset += found.bytes;
        } else {
            restored += text[offset++];
        }
    }
    return restored;
}

std::string FileNames::identity() const {
    std::string all;
    if (!known_) return all;
    for (const Name& name : known_->names) all += name.written + "\n";
    return all;
}

std::optional<SourceLine> FileNames::place_in(std::string_view line) const {
    if (!known_) return std::nullopt;
    for (std::size_t offset = 0; offset < line.size(); ++offset) {
        const Mention found = mention_at(line, offset);
        if (found.name == nullptr) continue;
        const std::size_t number =
            line_number_beside(line.substr(0, offset), line.substr(offset + found.bytes));
        if (number > 0) return SourceLine{found.name->written, number};
    }
    // The JVM leaves out a file's folders, so its name must tell it from the others.
    const std::size_t open = line.rfind('(');
    const std::size_t colon = line.rfind(':');
    if (open == std::string_view::npos || colon == std::string_view::npos || colon < open)
        return std::nullopt;
    const std::string last_part = "/" + std::string(line.substr(open + 1, colon - open - 1));
    const auto ends_so = [&](const Name& name) { return name.staged.ends_with(last_part); };
    const std::size_t number = leading_number(line.substr(colon + 1));
    if (number == 0 || std::ranges::count_if(known_->names, ends_so) != 1) return std::nullopt;
    return SourceLine{std::ranges::find_if(known_->names, ends_so)->written, number};
}

}  // namespace judge
