#include "package/olympiad/task.hpp"

#include <cmath>

#include "base/error.hpp"
#include "package/names.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

// Subtasks that include each other can multiply the tests.
constexpr std::size_t most_olympiad_tests = 100'000;

void finish_tests(Problem& problem) {
    if (problem.tests.empty())
        throw InputError(problem.folders.front().string(), "has no tests",
                         "Add some, and put them in a subtask");
    problem.root.end_test = problem.tests.size();
    // Graders guard their input and output with secret words, which the published examples lack.
    for (Test& test : problem.tests) test.display_overridden |= test.sample && problem.grader;
    if (!problem.compares_by_default()) return;
    problem.checker_arguments = {"white_diff"};
    for (Test& test : problem.tests) test.checker_arguments = problem.checker_arguments;
}

}  // namespace

Problem olympiad_problem(Format format, const fs::path& folder, const Yaml& name) {
    Problem problem{.id = name.text(name_of(folder)), .format = format, .folders = {folder}};
    if (name && !is_plain_file_name(problem.id))
        name.fail("cannot name a submission's file", "Use letters, digits and '_'");
    problem.limits.errors_are_output = false;
    problem.limits.checker_memory_bytes = 4096 * mib;
    const Strings flags{"-DEVAL", "-UONLINE_JUDGE"};
    problem.submission_flags = {
        {"c", flags}, {"cpp", flags}, {"pascal", {"-dEVAL", "-uONLINE_JUDGE"}}};
    if (format == Format::cms) problem.jury_flags = problem.submission_flags;
    problem.aggregation = Aggregation::subtasks;
    problem.scored = true;
    problem.protocol = Protocol::cms;
    problem.case_sensitive = true;
    return problem;
}

void read_olympiad_limits(const Yaml& time, const Yaml& memory, std::uint64_t memory_unit_bytes,
                          Problem& problem) {
    Limits& limits = problem.limits;
    if (traits_of(problem.task).takes_answers) {
        limits.time = OutputOnlyTask::usual_time_limit;
        limits.memory_bytes = limits.checker_memory_bytes;
    } else {
        time.required();
        memory.required();
    }
    if (time) limits.time = from_seconds(*time.number(least_seconds, most_seconds));
    const auto unit = static_cast<double>(memory_unit_bytes);
    if (memory)
        limits.memory_bytes =
            static_cast<std::uint64_t>(*memory.number(mib / unit, most_mib * mib / unit) * unit);
}

std::string read_stream_file(const Yaml& name) {
    std::string text(trim(name.text()));
    if (!text.empty() && !is_plain_file_name(text))
        name.fail("is not a plain file name",
                  "Use one such as input.txt, or \"\" for the standard stream");
    return text;
}

std::size_t read_process_count(const Yaml& count) {
    return static_cast<std::size_t>(
        count.whole_number(1, CommunicationTask::most_processes).value_or(1));
}

void add_validation(const ValidatorArguments& validation, Test& test) {
    ValidatorArguments& own = test.validator_arguments;
    if (!own.calls) own.calls.emplace();
    if (validation.calls) std::ranges::copy(*validation.calls, std::back_inserter(*own.calls));
    append(own.environment, validation.environment);
}

void arrange_subtasks(std::vector<Test> tests, const std::vector<OlympiadSubtask>& subtasks,
                      Subtask::ScoreAggregation aggregation, Problem& problem) {
    std::vector<bool> placed(tests.size());
    std::set<std::string> names;
    double total = 0;
    for (const OlympiadSubtask& subtask : subtasks) {
        const std::string name = replace_all(subtask.name, "/", "_");
        if (name.empty() || !names.insert(name).second)
            throw InputError(subtask.place,
                             "the name '" + name + "' is empty, or is another subtask's",
                             "Rename it");
        if (subtask.tests.empty()) {
            if (subtask.points > 0)
                throw InputError(subtask.place, "the subtask " + name + " has no tests",
                                 "Add some, or remove it");
            problem.assumptions.push_back(subtask.place + ": the subtask " + name +
                                          " has no tests, so it is left out.");
            continue;
        }
        if (problem.tests.size() + subtask.tests.size() > most_olympiad_tests) {
            throw InputError(subtask.place,
                             "the subtasks have more than " + std::to_string(most_olympiad_tests) +
                                 " tests in all",
                             "Use fewer");
        }
        Group group{.name = name, .first_test = problem.tests.size()};
        group.subtask = {.aggregation = aggregation,
                         .max_score = subtask.points,
                         .threshold = subtask.threshold};
        for (const std::size_t index : subtask.tests) {
            Test& test = problem.tests.emplace_back(tests.at(index));
            test.name = name + "/" + test.name;
            add_validation(subtask.validation, test);
            tests[index].sample = false;  // It is shown once.
            placed[index] = true;
        }
        group.end_test = problem.tests.size();
        problem.root.subgroups.push_back(std::move(group));
        total += subtask.points;
    }
    Strings unused;
    for (std::size_t index = 0; index < tests.size(); ++index) {
        if (!placed[index]) unused.push_back(tests[index].name);
    }
    if (!unused.empty())
        problem.warnings.push_back(problem.id +
                                   ": in no subtask, so not run: " + list_some(unused) + ".");
    problem.root.subtask.max_score = total;
    finish_tests(problem);
}

void arrange_sum(std::vector<Test> tests, double points_each, Problem& problem) {
    problem.tests = std::move(tests);
    for (Test& test : problem.tests) test.points = points_each;
    const double total = points_each * static_cast<double>(problem.tests.size());
    problem.root.subtask.max_score = std::round(total * 1e9) / 1e9;
    finish_tests(problem);
}

bool needs_answers(const Problem& problem) {
    return traits_of(problem.task).has_model_outputs || !problem.checkers.empty();
}

}  // namespace judge::package
