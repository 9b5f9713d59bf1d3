#include "package/icpc/constants.hpp"

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge::package {

Constants read_constants(const Yaml& constants) {
    Constants sequences;
    for (const auto& [name, value] : constants.entries()) {
        const std::string text = (value.is_map() ? value["value"] : value).required().text();
        sequences["{{" + name + "}}"] = sequences["{{" + name + ".value}}"] = text;
        if (!value.is_map()) continue;
        for (const auto& [variant, spelling] : value.entries()) {
            sequences["{{" + name + "." + variant + "}}"] = spelling.text();
        }
    }
    return sequences;
}

Bytes with_constants(const Bytes& text, const Constants& constants) {
    constexpr std::size_t longest_sequence = 256;
    constexpr std::size_t most_growth_bytes = 4 * mib;
    std::string_view rest = text.view();
    if (constants.empty() || rest.find("{{") == std::string_view::npos) return text;
    std::string replaced;
    for (auto start = rest.find("{{"); start != std::string_view::npos; start = rest.find("{{")) {
        const std::string_view ahead = rest.substr(start, longest_sequence);
        const auto found = constants.find(std::string(ahead.substr(0, ahead.find("}}") + 2)));
        const bool known = found != constants.end();
        replaced.append(rest.substr(0, start)).append(known ? found->second : "{");
        if (replaced.size() > text.view().size() + most_growth_bytes) {
            throw InputError("constants",
                             "they add more than " + size_text(most_growth_bytes) + " to one file",
                             "Shorten them in problem.yaml");
        }
        rest.remove_prefix(start + (known ? found->first.size() : 1));
    }
    return Bytes(replaced.append(rest));
}

Source with_constants(Source source, const Constants& constants) {
    for (SourceFile& file : source.files) file.contents = with_constants(file.contents, constants);
    return source;
}

Yaml load_with_constants(const fs::path& file, const Constants& constants) {
    return Yaml::parse(with_constants(Yaml::read(file), constants).view(), file.string());
}

}  // namespace judge::package
