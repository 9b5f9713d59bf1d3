#include "prepare/load.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "check/compare.hpp"
#include "package/locate.hpp"
#include "package/package.hpp"
#include "package/sources.hpp"
#include "prepare/includes.hpp"
#include "prepare/stock_testlib.hpp"

namespace judge::prepare {
namespace {

void replace_checker(const fs::path& path, Problem& problem) {
    Source checker = package::read_source_with_neighbours(path);
    const std::string_view text = checker.files.front().contents.view();
    if (text.starts_with("\177ELF")) {
        throw InputError(path.string(), "is a compiled program", "Give --checker its source");
    }
    // A wrong guess gives JE: read_answer knows how the other protocols answer.
    if (text.find("testlib.h") != std::string_view::npos) problem.protocol = Protocol::testlib;
    if (const auto of_task = programs_of(problem.task);
        !of_task.empty() && problem.checkers.empty()) {
        of_task.front() = std::move(checker);
    } else {
        problem.checkers = {std::move(checker)};
    }
    for (Test& test : problem.tests) test.checker.clear();
    problem.folders.push_back(path);
    problem.checker_may_score = false;
}

void name_files(const Overrides& overrides, Problem& problem) {
    if (!overrides.input_file && !overrides.output_file) return;
    auto* const batch = std::get_if<BatchTask>(&problem.task);
    if (batch == nullptr) {
        throw InputError(problem.id,
                         std::string("is of the type ") + traits_of(problem.task).name +
                             ", so it cannot use named files",
                         "Leave out --input-file and --output-file");
    }
    batch->input_file = overrides.input_file.value_or(batch->input_file);
    batch->output_file = overrides.output_file.value_or(batch->output_file);
    problem.work_dir.writable |= !batch->output_file.empty();
}

void check_protocol(Protocol protocol, const Problem& problem) {
    if (traits_of(problem.task).has_dialogue &&
        (protocol == Protocol::cms || protocol == Protocol::hustoj)) {
        throw InputError("--checker-protocol",
                         protocol_names.at(static_cast<std::size_t>(protocol)) +
                             std::string(" has no rules for an interactor"),
                         "Use icpc or testlib");
    }
    if (std::holds_alternative<CommunicationTask>(problem.task) && problem.checkers.empty() &&
        protocol != Protocol::cms)
        throw InputError("--checker-protocol", "a manager answers as in CMS",
                         "Leave the option out");
}

void apply(const Overrides& overrides, Problem& problem) {
    problem.raw_tests = overrides.raw_tests;
    problem.substitutes = overrides.substitutes;
    problem.warm_start = overrides.warm_start;
    name_files(overrides, problem);
    Limits& limits = problem.limits;
    limits.time = overrides.time.value_or(limits.time);
    if (overrides.time) problem.time_rule.reset();
    limits.memory_bytes = overrides.memory_bytes.value_or(limits.memory_bytes);
    limits.output_bytes = overrides.output_bytes.value_or(limits.output_bytes);

    if (overrides.checker) replace_checker(*overrides.checker, problem);
    if (overrides.protocol && problem.compares_by_default()) {
        throw InputError("--checker-protocol", "the problem has no checker",
                         "Name one with --checker");
    }
    if (overrides.protocol) check_protocol(*overrides.protocol, problem);
    problem.protocol = overrides.protocol.value_or(problem.protocol);
    if (!overrides.checker && !overrides.checker_arguments) return;

    // The package's arguments were meant for its own checker.
    problem.checker_arguments = overrides.checker_arguments.value_or(Strings());
    for (Test& test : problem.tests) test.checker_arguments = problem.checker_arguments;
}

void score_tests(Problem& problem) {
    if (problem.scored || problem.checker_may_score) {
        problem.assumptions.push_back(problem.id +
                                      ": has scores of its own, so --score-tests is ignored.");
        return;
    }
    if (!problem.tests.empty() && std::ranges::all_of(problem.tests, &Test::sample)) {
        throw InputError(problem.id, "has only samples, and --score-tests gives those no points",
                         "Add tests that are not samples, or leave the option out");
    }
    problem.scores_tests = true;
}

void check_default_arguments(const Problem& problem, const Overrides& overrides) {
    check::parse_compare_options(overrides.checker_arguments.value_or(Strings()), "--checker-args");
    for (const Test& test : problem.tests) {
        if (test.checker_arguments.empty()) continue;
        check::parse_compare_options(test.checker_arguments, problem.id + ": " + test.name);
    }
}

Problem completed(Problem problem, const Overrides& overrides) {
    apply(overrides, problem);
    if (overrides.score_tests) score_tests(problem);
    if (problem.compares_by_default()) check_default_arguments(problem, overrides);
    const bool has_programs = !problem.compares_by_default() || !problem.generators.empty() ||
                              !problem.validators.empty();
    if (has_programs && problem.library.empty()) problem.library = package::read_bundled_library();
    problem.include_folders = include_folders_for(overrides);
    add_included_headers(problem);
    if (problem.is_icpc()) recognise_stock_testlib(problem, overrides.protocol.has_value());
    return problem;
}

}  // namespace

std::vector<fs::path> include_folders_for(const Overrides& overrides) {
    std::vector<fs::path> folders = overrides.include_folders;
    if (overrides.own_include_folder) folders.push_back(*overrides.own_include_folder);
    return folders;
}

void assume(const std::string& warning, Problem& problem) {
    if (has(problem.assumptions, warning)) return;
    log::warning(warning);
    problem.assumptions.push_back(warning);
}

Problem load_quietly(const fs::path& path, const Overrides& overrides, Reading reading) {
    Problem problem =
        package::read_problem(path, {reading, overrides.plain, overrides.checker.has_value(),
                                     overrides.contest, overrides.wants_generators});
    return completed(std::move(problem), overrides);
}

Problem for_inline_tests(const Overrides& overrides) {
    return completed({.id = inline_problem, .case_sensitive = true}, overrides);
}

Problem load(const std::string& name, const Overrides& overrides, Reading reading) {
    Problem problem = load_quietly(package::locate_problem(name), overrides, reading);
    for (const std::string& warning : problem.warnings) log::warning(warning);
    for (const std::string& warning : problem.assumptions) log::warning(warning);
    return problem;
}

}  // namespace judge::prepare
