// The tests and settings that come with a submission, on a manifest's line or in a request.
#pragma once

#include "model/json_value.hpp"
#include "model/problem.hpp"

namespace judge::package {

struct InlineTests {
    /// Empty if none came.
    std::vector<Test> tests;
    /// Set for function tests.
    std::optional<TaskType> task;
    /// For Java's class path.
    std::vector<SourceFile> jars;
};

struct InlineSettings {
    std::optional<Duration> time_limit;
    std::optional<std::uint64_t> memory_bytes;
    std::optional<Strings> checker_arguments;
};

/// `Time_Limit`, `timeLimit` and `time-limit` mean `time_limit`: passing over one would change
/// verdicts.
bool is_spelling_of(const std::string& key, const std::string& name);
JsonValue field(const JsonValue& object, const std::string& name);

/// Nothing for an absent value. Throws an InputError for one that is out of range.
std::optional<double> number_within(const JsonValue& value, double least, double most);

InlineTests as_test_code(std::string code);

/// Each throws an InputError that shows the shape that was wanted.
/// Reads `tests`, `test_code`, or `function` with `calls`.
InlineTests read_inline_tests(const JsonValue& object);
InlineSettings read_inline_settings(const JsonValue& object, double longest_seconds = most_seconds,
                                    double largest_mib = most_mib);

}  // namespace judge::package
