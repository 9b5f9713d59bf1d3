#include "package/bapctools/scalars.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "base/hash.hpp"
#include "model/recipe.hpp"

namespace judge::package {
namespace {

std::optional<std::string> python_integer(std::string_view text) {
    const bool negative = text.starts_with('-');
    if (negative || text.starts_with('+')) text.remove_prefix(1);
    const int base = text.starts_with("0x")   ? 16
                     : text.starts_with("0o") ? 8
                     : text.starts_with("0b") ? 2
                                              : 10;
    if (base != 10) text.remove_prefix(2);
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    if (error == std::errc::invalid_argument || end != text.data() + text.size())
        return std::nullopt;
    const std::string digits = error == std::errc() ? std::to_string(value) : std::string(text);
    return (negative && digits != "0" ? "-" : "") + digits;
}

// Nothing if it is no number.
std::optional<std::string> python_number(const Yaml& value) {
    if (value.is_quoted() || value.text().starts_with('_')) return std::nullopt;
    const std::string text = replace_all(value.text(), "_", "");
    if (auto integer = python_integer(text)) return integer;
    const auto real = parse_number(text);
    if (!real) return std::nullopt;
    const std::string shortest = fmt::format("{}", *real);
    return shortest + (shortest.find_first_of(".e") == std::string::npos ? ".0" : "");
}

}  // namespace

bool is_number_or_flag(const Yaml& value) {
    return python_number(value) ||
           (!value.is_quoted() && has({"true", "false"}, to_lower(value.text())));
}

Constants read_python_constants(const Yaml& constants) {
    Constants sequences = read_constants(constants);
    for (const auto& [name, value] : constants.entries()) {
        if (const auto number = python_number(value.is_map() ? value["value"] : value))
            sequences["{{" + name + "}}"] = sequences["{{" + name + ".value}}"] = *number;
    }
    return sequences;
}

std::uint32_t seed_for(const std::string& salt, std::int64_t count, std::string_view command) {
    const std::string hash = sha512(salt + (count == 1 ? "" : ":" + std::to_string(count - 1)) +
                                    std::string(trim(command)));
    return seed_from(hash);
}

}  // namespace judge::package
