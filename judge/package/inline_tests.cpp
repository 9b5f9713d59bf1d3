#include "package/inline_tests.hpp"

#include <algorithm>

namespace judge::package {
namespace {

constexpr const char* tests_shape =
    R"(Write it as [{"input": "1 2\n", "output": "3\n"}], or as {"inputs": ["1 2\n"], "outputs": ["3\n"]})";
constexpr const char* calls_shape =
    R"(Write them as "function": "add", "calls": [{"args": [1, 2], "returns": 3}])";
constexpr const char* test_code_shape = R"(Write it as "test_code": "assert add(1, 2) == 3")";

void add_inline_test(std::string input, std::string answer, std::vector<Test>& tests) {
    tests.push_back({.name = std::to_string(tests.size() + 1),
                     .given = InlineTest{Bytes(std::move(input)), Bytes(std::move(answer))}});
}

// APPS gives some as lists of lines.
std::string text_or_lines(const JsonValue& value) {
    if (!value.is_list()) return value.required().text();
    std::string text;
    for (const JsonValue& line : value.items()) text += line.required().text() + "\n";
    return text;
}

std::vector<Test> read_two_lists(const JsonValue& object) {
    if (const JsonValue name = field(object, "fn_name")) {
        name.with_remedy(calls_shape)
            .fail("asks for calls, but 'tests' is for standard input and output");
    }
    const std::vector<JsonValue> inputs = field(object, "inputs").required().items();
    const std::vector<JsonValue> outputs = field(object, "outputs").required().items();
    if (inputs.size() != outputs.size()) {
        object.fail("has lists of different lengths: " + std::to_string(inputs.size()) +
                    " in 'inputs' and " + std::to_string(outputs.size()) + " in 'outputs'");
    }
    std::vector<Test> tests;
    for (std::size_t index = 0; index < inputs.size(); ++index)
        add_inline_test(text_or_lines(inputs[index]), text_or_lines(outputs[index]), tests);
    return tests;
}

std::vector<Test> read_stream_tests(const JsonValue& given) {
    std::vector<Test> tests;
    if (given.is_object()) {
        tests = read_two_lists(given);
    } else {
        for (const JsonValue& item : given.items()) {
            add_inline_test(field(item, "input").required().text(),
                            field(item, "output").required().text(), tests);
        }
    }
    if (given && tests.empty()) given.fail("is empty");
    return tests;
}

std::string function_named(const JsonValue& value) {
    std::string name = value.required().text();
    constexpr std::string_view of_class = "Solution.";
    if (name.starts_with(of_class)) name.erase(0, of_class.size());
    const auto is_of_name = [](char byte) {
        return is_letter_or_digit(byte) || byte == '_' || byte == '$' || (byte & 0x80) != 0;
    };
    if (name.empty() || name.size() > kib || is_digit(name.front()) ||
        !std::ranges::all_of(name, is_of_name))
        value.fail("is not a function's name");
    return name;
}

InlineTests read_calls(const JsonValue& function, const JsonValue& calls) {
    InlineTests read{.task = CallsTask{function_named(function)}};
    for (const JsonValue& call : calls.required().items()) {
        const JsonValue arguments = field(call, "args").required();
        if (!arguments.is_list()) arguments.fail("is not a list");
        if (const JsonValue named = field(call, "kwargs"); named && named.str() != "{}")
            named.fail("is not supported, as arguments go by position");
        // Null is a result like any other, so it is the key that must be there.
        const auto is_returns = [](const std::string& key) { return to_lower(key) == "returns"; };
        const JsonValue result = field(call, "returns");
        if (std::ranges::none_of(call.keys(), is_returns)) result.fail("is missing");
        add_inline_test(arguments.str(), result.str(), read.tests);
    }
    if (read.tests.empty()) calls.fail("is empty");
    return read;
}

InlineTests read_function_tests(const JsonValue& object) {
    const JsonValue code = field(object, "test_code").with_remedy(test_code_shape);
    const JsonValue function = field(object, "function").with_remedy(calls_shape);
    const JsonValue calls = field(object, "calls").with_remedy(calls_shape);
    if (code && calls) object.with_remedy("Keep one").fail("has both 'test_code' and 'calls'");
    if (code) {
        if (trim(code.text()).empty()) code.fail("is empty");
        return as_test_code(code.text());
    }
    // Beside other tests, `function` alone is some label of the user's own.
    const bool is_wanted =
        calls || (function && !field(object, "tests") && !field(object, "problem"));
    return is_wanted ? read_calls(function, calls) : InlineTests();
}

std::optional<Strings> read_arguments(const JsonValue& value) {
    if (!value) return std::nullopt;
    if (!value.is_list()) return split_words(value.text());
    Strings words;
    for (const JsonValue& word : value.items())
        words.push_back(word.is_number() ? word.str() : word.text());
    return words;
}

}  // namespace

bool is_spelling_of(const std::string& key, const std::string& name) {
    const auto letters_of = [](const std::string& text) {
        return to_lower(replace_all(replace_all(text, "_", ""), "-", ""));
    };
    // A key such as `_id` is a data store's own.
    return !key.starts_with('_') && letters_of(key) == letters_of(name);
}

JsonValue field(const JsonValue& object, const std::string& name) {
    if (JsonValue exact = object[name]) return exact;
    for (const std::string& key : object.keys()) {
        if (is_spelling_of(key, name)) return object[key];
    }
    return object[name];
}

std::optional<double> number_within(const JsonValue& value, double least, double most) {
    const auto number = value.number();
    const bool fits = !number || (*number >= least && *number <= most);
    if (!fits) value.fail("is not from " + format_number(least) + " to " + format_number(most));
    return number;
}

InlineTests as_test_code(std::string code) {
    const Bytes text = clean_text(Bytes(std::move(code)));
    return {.tests = {{.name = "test_code", .given = InlineTest{text, Bytes()}}},
            .task = TestCodeTask{text}};
}

InlineTests read_inline_tests(const JsonValue& object) {
    InlineTests read = read_function_tests(object);
    const JsonValue tests = field(object, "tests").with_remedy(tests_shape);
    if (read.task && tests)
        object.with_remedy("Keep one kind").fail("has both 'tests' and function tests");
    if (!read.task) read.tests = read_stream_tests(tests);
    return read;
}

InlineSettings read_inline_settings(const JsonValue& object, double longest_seconds,
                                    double largest_mib) {
    const auto setting = [&object](const std::string& name, const std::string& example) {
        return field(object, name).with_remedy("Write it as \"" + name + "\": " + example);
    };
    InlineSettings settings{
        .checker_arguments = read_arguments(setting("checker_args", "\"float_tolerance 1e-6\""))};
    if (const auto seconds =
            number_within(setting("time_limit", "2, in seconds"), least_seconds, longest_seconds))
        settings.time_limit = from_seconds(*seconds);
    if (const auto size = number_within(setting("memory_limit", "256, in MiB"), 1, largest_mib))
        settings.memory_bytes = from_mib(*size);
    return settings;
}

}  // namespace judge::package
