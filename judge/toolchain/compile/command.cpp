#include "toolchain/compile/command.hpp"

namespace judge::toolchain {
namespace {

// The values of the placeholder that starts `text`, if one does.
const Placeholders::value_type* placeholder_at(std::string_view text, const Placeholders& values) {
    const std::size_t close = text.starts_with('{') ? text.find('}') : std::string_view::npos;
    if (close == std::string_view::npos) return nullptr;
    const auto found = values.find(text.substr(1, close - 1));
    return found == values.end() ? nullptr : &*found;
}

}  // namespace

Strings fill_in(const Strings& words, const Placeholders& values) {
    Strings filled;
    for (std::string_view rest : words) {
        const auto* whole = placeholder_at(rest, values);
        if (whole != nullptr && whole->first.size() + 2 == rest.size()) {
            append(filled, whole->second);
            continue;
        }
        std::string& word = filled.emplace_back();
        while (!rest.empty()) {
            const auto* part = placeholder_at(rest, values);
            if (part == nullptr) word += rest.front();
            if (part != nullptr && !part->second.empty()) word += part->second.front();
            rest.remove_prefix(part != nullptr ? part->first.size() + 2 : 1);
        }
    }
    return filled;
}

}  // namespace judge::toolchain
