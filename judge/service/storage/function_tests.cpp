#include "service/storage/function_tests.hpp"

#include <nlohmann/json.hpp>

#include "check/compare.hpp"
#include "grade/functions/building.hpp"
#include "model/json.hpp"
#include "model/kept_numbers.hpp"

namespace judge::service {
namespace {

constexpr Duration longest_posted_calls = std::chrono::hours(1);

}  // namespace

std::optional<TaskType> posted_task(const JsonValue& request) {
    if (const JsonValue tests = package::field(request, "tests")) {
        tests.with_remedy("Name a 'problem', or give 'test_code' or 'calls'")
            .fail("is only for a batch's manifest");
    }
    return package::read_inline_tests(request).task;
}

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

    const JsonValue calls = package::field(request, "calls");
    if (settings.time_limit.value_or(Limits().time) * std::ssize(calls.items()) >
        longest_posted_calls)
        calls.with_remedy("Post fewer, or lower 'time_limit'")
            .fail("could take over an hour in all");

    Json stored{{"checker_args", arguments},
                {"use", overrides.substitutes},
                {"score_tests", overrides.score_tests}};
    if (overrides.warm_start) stored["warm_start"] = true;
    for (const std::string key : {"test_code", "function", "calls", "time_limit", "memory_limit"}) {
        const std::string value = package::field(request, key).str();
        stored[key] = parse_json(with_numbers_kept(value).value_or(value));
    }
    return with_numbers_restored(dump(stored));
}

grade::Prepared problem_of_function_tests(const std::string& text,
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
    overrides.warm_start = stored["warm_start"].flag().value_or(false);
    for (const std::string& from : stored["use"].keys())
        overrides.substitutes[from] = stored["use"][from].text();
    const grade::Prepared rules =
        prepare::prepare_problem(prepare::for_inline_tests(overrides), context, {.hidden = hidden});
    return prepare::with_inline_tests(*rules, rules->id, package::read_inline_tests(stored));
}

}  // namespace judge::service
