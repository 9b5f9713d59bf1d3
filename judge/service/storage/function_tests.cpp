#include "service/storage/function_tests.hpp"

#include <nlohmann/json.hpp>

#include "check/compare.hpp"
#include "grade/functions/building.hpp"
#include "model/json.hpp"

namespace judge::service {
namespace {

// No jury has chosen these limits, and one request must not take the host.
constexpr double longest_posted_seconds = 60;
constexpr double largest_posted_mib = 2048;

}  // namespace

std::string function_tests_text(const JsonValue& request, const TaskType& task,
                                const std::string& language,
                                const toolchain::LanguageTable& languages,
                                const prepare::Overrides& overrides) {
    const Source source{.name = "the source", .files = {{}}, .language = language};
    grade::require_driver(
        task, source, languages.language_of(source, exec::Role::submission, overrides.substitutes));
    const package::InlineSettings settings =
        package::read_inline_settings(request, longest_posted_seconds, largest_posted_mib);
    const Strings arguments =
        settings.checker_arguments.value_or(overrides.checker_arguments.value_or(Strings()));
    check::parse_compare_options(arguments, "checker_args");

    std::string text =
        "{\"checker_args\":" + dump(arguments) + ",\"use\":" + dump(overrides.substitutes);
    if (overrides.score_tests) text += ",\"score_tests\":true";
    for (const std::string key : {"test_code", "function", "calls", "time_limit", "memory_limit"})
        text += ",\"" + key + "\":" + package::field(request, key).str();
    return text + "}";
}

grade::Prepared problem_of_function_tests(const std::string& text, const std::string& label,
                                          const std::vector<fs::path>& hidden,
                                          grade::Context& context) {
    const JsonValue stored = JsonValue::parse_exact(
        text, "the stored tests", "Run the same version on the server and its workers");
    const package::InlineSettings settings = package::read_inline_settings(stored);
    prepare::Overrides overrides{.time = settings.time_limit,
                                 .memory_bytes = settings.memory_bytes,
                                 .checker_arguments = settings.checker_arguments,
                                 .own_include_folder = std::nullopt};
    overrides.score_tests = stored["score_tests"].flag().value_or(false);
    for (const std::string& from : stored["use"].keys())
        overrides.substitutes[from] = stored["use"][from].text();
    package::InlineTests given = package::read_function_tests(stored);
    // They are no secret from the client that posted them.
    for (Test& test : given.tests) test.full_feedback = true;
    const grade::Prepared rules =
        prepare::prepare_problem(prepare::for_inline_tests(overrides), context, {.hidden = hidden});
    return prepare::with_inline_tests(*rules, label, given);
}

}  // namespace judge::service
