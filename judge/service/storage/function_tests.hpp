// Function tests that are posted with a submission. They are stored as one JSON text, with their
// limits and the server's options, so every worker grades by the same.
#pragma once

#include "model/json_value.hpp"
#include "prepare/prepare.hpp"

namespace judge::service {

// No jury has chosen these limits, and one request must not take the host.
constexpr double longest_posted_seconds = 60;
constexpr double largest_posted_mib = 2048;

/// Nothing if the request has none. Throws an InputError if they are unusable.
std::optional<TaskType> posted_task(const JsonValue& request);

/// Throws an InputError if their settings are unusable, or the task is not for `language`.
std::string function_tests_text(const JsonValue& request, const TaskType& task,
                                const std::string& language,
                                const toolchain::LanguageTable& languages,
                                const prepare::Overrides& overrides);

/// The problem that such a text stands for. `hidden` is what no submission may see.
grade::Prepared problem_of_function_tests(const std::string& text,
                                          const std::vector<fs::path>& hidden,
                                          grade::Context& context);

}  // namespace judge::service
