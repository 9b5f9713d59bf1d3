#include "package/polygon/syntax.hpp"

#include <utility>

namespace judge::package {
namespace {

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string cpp_standard(const std::string& type) {
    // Polygon's oldest types are C++98, to which C++11 is the nearest that we have.
    if (has({"cpp.g++", "cpp.ms", "cpp.visual"}, type) || holds(type, "++0x")) return "cpp11";
    if (holds(type, "ms2017") || holds(type, "ms2019")) return "cpp17";
    for (const std::string year : {"11", "14", "17", "23"}) {
        for (const std::string before : {"++", "cpp=", "cpp=gnu-"}) {
            if (holds(type, before + year)) return "cpp" + year;
        }
    }
    return "cpp";
}

PolygonType python_type(const std::string& type) {
    for (const char* sign : {"python.2", "python2", "python^2", "python=2", "pypy2"}) {
        if (holds(type, sign)) return {"python2", "python2"};
    }
    return {"python3", holds(type, "pypy") ? "pypy3" : "python3"};
}

PolygonType pascal_type(const std::string& type) {
    if (holds(type, "abc")) return {"pascalabc", "pascalabc"};
    // Polygon runs Free Pascal in its Delphi mode too, and packages rely on that.
    return {"pascal", "delphi"};
}

}  // namespace

PolygonType parse_polygon_type(std::string_view stated) {
    const std::string type = to_lower(trim(stated));
    const std::string name = type.substr(0, type.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
    if (name == "cpp") return {name, cpp_standard(type)};
    if (name == "python" || name == "pypy") return python_type(type);
    if (has({"pas", "pascal", "delphi"}, name)) return pascal_type(type);
    if (has({"js", "nodejs", "javascript"}, name)) return {"javascript", "javascript"};
    // The suffix picks the row, since the user's table may have one for it under another code.
    if (has({"csharp", "haskell", "ocaml", "php", "ruby"}, name)) return {name, ""};
    return has({"c", "java", "kotlin", "rust", "go", "perl"}, name) ? PolygonType{name, name}
                                                                    : PolygonType();
}

std::optional<Strings> split_polygon_command(std::string_view command) {
    Strings words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t index = 0; index < command.size(); ++index) {
        const char byte = command[index];
        if (quote == 0 && is_space(byte)) {
            in_word = false;
            continue;
        }
        const bool starts_word = !std::exchange(in_word, true);
        if (starts_word) words.emplace_back();
        if (quote != '\'' && command.substr(index).starts_with("\\\"")) {
            words.back() += command[++index];
        } else if (byte == quote) {
            quote = 0;
        } else if (quote == 0 && (byte == '"' || (byte == '\'' && starts_word))) {
            quote = byte;  // Within a word, an apostrophe is a letter.
        } else {
            words.back() += byte;
        }
    }
    return quote == 0 ? std::optional(words) : std::nullopt;
}

}  // namespace judge::package
