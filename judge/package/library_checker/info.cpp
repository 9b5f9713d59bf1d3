#include "package/library_checker/info.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// Malformed text can fail the parser's assertions just before it would be refused.
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/number.hpp"
#include "model/limits.hpp"

namespace judge::package::library_checker {
namespace {

constexpr std::int64_t most_tests = 10'000;

// A value, or the absence of one. Every accessor throws an InputError for the wrong kind.
class Toml {
public:
    Toml(const toml::node* node, std::string file, std::uint32_t line, std::string key)
        : node_(node), file_(std::move(file)), line_(line), key_(std::move(key)) {}

    explicit operator bool() const { return node_ != nullptr; }
    const toml::node& node() const { return *node_; }

    std::string place() const {
        return file_ + ":" + std::to_string(line_) + (key_.empty() ? "" : ": " + key_);
    }
    [[noreturn]] void fail(std::string_view cause, std::string_view remedy) const {
        throw InputError(place(), cause, remedy);
    }

    std::vector<std::pair<std::string, Toml>> entries() const {
        if (!*this) return {};
        if (!node_->is_table()) fail("is not a table", "Start it with a line [" + key_ + "]");
        std::vector<std::pair<std::string, Toml>> entries;
        for (const auto& [key, value] : *node_->as_table())
            entries.emplace_back(key.str(), child(&value, key.str()));
        return entries;
    }

    // Keys match in any letter case.
    Toml operator[](const std::string& wanted) const {
        Toml found = child(nullptr, wanted);
        for (const auto& [key, value] : entries()) {
            if (to_lower(key) != wanted) continue;
            if (found) value.fail("is given twice", "Remove one");
            found = value;
        }
        return found;
    }

    std::vector<Toml> tables() const {
        if (!*this) return {};
        const toml::array* array = node_->as_array();
        if (array == nullptr || !(array->empty() || array->is_array_of_tables()))
            fail("is not a list of tables", "Start each with a line [[" + key_ + "]]");
        std::vector<Toml> tables;
        for (const toml::node& table : *array)
            tables.emplace_back(&table, file_, table.source().begin.line, key_);
        return tables;
    }

    std::string text(const std::string& example) const {
        if (*this && node_->is_string() && !node_->as_string()->get().empty())
            return node_->as_string()->get();
        fail(*this ? "is not a text" : "is missing", "Give one in quotes, such as " + example);
    }

    bool flag() const {
        if (*this && !node_->is_boolean()) fail("is not a flag", "Use true or false, unquoted");
        return *this && node_->as_boolean()->get();
    }

    void warn_of_unknown_keys(std::string_view known, Strings& warnings) const {
        const Strings keys = split_words(known);
        for (const auto& [key, value] : entries()) {
            if (has(keys, to_lower(key))) continue;
            warnings.emplace_back(
                trim(value.place() + ": unknown key, ignored. " + suggest(key, keys, "")));
        }
    }

private:
    Toml child(const toml::node* node, std::string_view key) const {
        return {node, file_, node != nullptr ? node->source().begin.line : line_,
                (key_.empty() ? "" : key_ + ".") + escape_line(shorten(key, 100))};
    }

    const toml::node* node_;
    std::string file_;
    std::uint32_t line_;
    std::string key_;
};

// toml++ 3.3 has undefined behaviour if it asks whether a letter from U+00A1 to U+0499 is a space.
// An escape means the same in a "text", and in a 'text' that becomes a macro.
std::string with_letters_escaped(std::string_view text) {
    std::string escaped;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const unsigned lead = static_cast<unsigned char>(text[index]);
        if (lead > 0xD2U || utf8_length(text.substr(index)) != 2) {
            escaped += text[index];
            continue;
        }
        const unsigned tail = static_cast<unsigned char>(text[++index]);
        escaped += fmt::format("\\u{:04X}", ((lead & 0x1FU) << 6U) | (tail & 0x3FU));
    }
    return escaped;
}

toml::table parse_toml(const fs::path& file) {
    const Bytes text = read_text(file, mib);
    // The parser recurses once for each part of a dotted key, with no bound of its own.
    if (std::ranges::count(text.view(), '.') > 5000)
        throw InputError(file.string(), "has more than 5000 dots", "Shorten it");
    try {
        return toml::parse(with_letters_escaped(text.view()));
    } catch (const toml::parse_error& error) {
        throw InputError(file.string() + ":" + std::to_string(error.source().begin.line),
                         "is not TOML: " + escape_line(shorten(error.description(), 200)),
                         is_utf8(text.view()) ? "Mend that line" : "Save it as UTF-8");
    }
}

Duration read_time_limit(const Toml& limit) {
    const auto seconds = limit ? limit.node().value<double>() : std::nullopt;
    if (!seconds) {
        limit.fail(limit ? "is not a number" : "is missing",
                   "Give the seconds above the first table, as in: timelimit = 5.0");
    }
    return from_seconds(
        require_number(format_number(*seconds), least_seconds, most_seconds, limit.place()));
}

NamedFile read_name(const Toml& name, const std::string& example) {
    return {name.text('"' + example + '"'), name.place()};
}

NamedFile read_name_or(const Toml& name, const std::string& usual) {
    return name ? read_name(name, usual) : NamedFile{usual, name.place()};
}

std::vector<TestEntry> read_tests(const Toml& list, Strings& warnings) {
    std::vector<TestEntry> tests;
    std::int64_t total = 0;
    for (const Toml& table : list.tables()) {
        table.warn_of_unknown_keys("name number", warnings);
        NamedFile file = read_name(table["name"], "random.cpp");
        const Toml number = table["number"];
        const auto count = number ? number.node().value_exact<std::int64_t>() : std::nullopt;
        if (!count || *count < 0) {
            number.fail(number ? "is not a count" : "is missing",
                        "Say how many tests there are, as in: number = 5");
        }
        if (*count > most_tests - total)
            number.fail("makes more than " + std::to_string(most_tests) + " tests", "Lower it");
        total += *count;
        tests.push_back({std::move(file), static_cast<std::size_t>(*count)});
    }
    if (total == 0) list.fail("there are no tests", "Add a [[tests]] with a name and a number");
    return tests;
}

SolutionEntry read_solution(const Toml& table, Strings& warnings) {
    table.warn_of_unknown_keys("name expect allow_wa allow_re allow_tle function", warnings);
    SolutionEntry solution{read_name(table["name"], "naive.cpp")};
    solution.is_function = table["function"].flag();
    const Toml expect = table["expect"];
    const bool is_stated = expect && expect.node().value_exact<std::string>() != "";
    const std::string expected = is_stated ? to_lower(expect.text("\"WA\"")) : "";
    for (const auto& [name, status] :
         {std::pair{"wa", Status::wa}, {"re", Status::rte}, {"tle", Status::tle}}) {
        if (expected == name) solution.expected = status;
        if (table[std::string("allow_") + name].flag() || expected == name)
            solution.permitted.insert(status);
    }
    if (expected == "ac") solution.expected = Status::ac;
    if (is_stated && !solution.expected) {
        expect.fail("'" + escape_line(shorten(expected, 40)) + "' is not a verdict",
                    "Use WA, RE or TLE");
    }
    return solution;
}

// Spelt as the repository's script spells it, so that each macro has the same type.
std::string macro_value(const Toml& param) {
    const toml::node& node = param.node();
    if (node.is_integer()) return "(long long)" + std::to_string(node.as_integer()->get());
    if (const auto real = node.value_exact<double>(); real && std::isfinite(*real)) {
        const std::string text = format_number(*real);
        return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
    }
    const auto text = node.value_exact<std::string>();
    if (text && text->find_first_of("\r\n") == std::string::npos) return '"' + *text + '"';
    param.fail("cannot be a macro in params.h", "Use a finite number, or a text of one line");
}

std::string params_header(const Toml& params) {
    const auto is_in_name = [](char byte) { return is_letter_or_digit(byte) || byte == '_'; };
    std::string header;
    for (const auto& [name, value] : params.entries()) {
        if (name.empty() || is_digit(name.front()) || !std::ranges::all_of(name, is_in_name))
            value.fail("cannot name a macro in params.h", "Use a name such as N_MAX");
        header += "#define " + name + " " + macro_value(value) + "\n";
    }
    return header;
}

}  // namespace

Wording read_wording(const fs::path& file) {
    const toml::table document = parse_toml(file);
    const Toml root(&document, file, 1, "");
    Wording wording;
    if (const Toml title = root["title"]) wording.title = title.node().value_or(std::string());
    for (const auto& [name, param] : root["params"].entries()) {
        const toml::node& node = param.node();
        wording.params[name] = node.is_integer()  ? std::to_string(node.as_integer()->get())
                               : node.is_string() ? node.as_string()->get()
                                                  : macro_value(param);
    }
    return wording;
}

Info read_info(const fs::path& file, Strings& warnings) {
    const toml::table document = parse_toml(file);
    const Toml root(&document, file, 1, "");
    root.warn_of_unknown_keys("title timelimit forum checker verifier tests solutions params",
                              warnings);
    Info info{.time_limit = read_time_limit(root["timelimit"]),
              .checker = read_name_or(root["checker"], "checker.cpp"),
              .verifier = read_name_or(root["verifier"], "verifier.cpp"),
              .tests = read_tests(root["tests"], warnings),
              .params_header = params_header(root["params"])};
    for (const Toml& table : root["solutions"].tables())
        info.solutions.push_back(read_solution(table, warnings));
    return info;
}

}  // namespace judge::package::library_checker
