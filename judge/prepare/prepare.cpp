#include "prepare/prepare.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "check/compare.hpp"
#include "grade/debugging.hpp"
#include "prepare/draft.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/time_limit.hpp"
#include "toolchain/languages/detection.hpp"

namespace judge::prepare {
namespace {

grade::Fault fault_of(const JudgeError& error) {
    return {.message = error.message().map(escape_text),
            .is_lasting = dynamic_cast<const BuildFailure*>(&error) != nullptr};
}

void build_programs(Draft& draft, grade::Context& context, bool debug = false) {
    Problem& problem = draft.problem;
    drop_stray_checkers(problem, context.compiler().languages());
    grade::JuryPrograms programs;
    const auto build = [&](const Source& source, const char* role) {
        programs.language_definitions.push_back(
            language_definition(source, exec::Role::tool, context));
        try {
            if (draft.faults.empty())
                return build_jury_program(source, role, problem, context, debug);
        } catch (const JudgeError& error) {
            grade::Fault& fault = draft.faults.emplace_back(fault_of(error));
            fault.program_name = source.name;
            fault.program_path = source.path;
        }
        return grade::Runnable();
    };
    for (const Source& checker : problem.checkers)
        programs.checkers.push_back(build(checker, "the checker"));
    for (const Source& program : programs_of(problem.task))
        programs.of_task.push_back(build(program, traits_of(problem.task).judged_by));
    if (problem.scorer && problem.scored && problem.aggregation == Aggregation::legacy_scorers)
        programs.scorer = build(*problem.scorer, "the grader");
    if (!draft.faults.empty())
        programs = {.language_definitions = std::move(programs.language_definitions)};
    draft.programs = std::make_shared<const grade::JuryPrograms>(std::move(programs));
}

}  // namespace

void drop_stray_checkers(Problem& problem, const toolchain::LanguageTable& table) {
    for (auto checker = problem.checkers.begin(); checker != problem.checkers.end();) {
        if (problem.checkers.size() == 1 || !toolchain::is_stray_file(*checker, table)) {
            ++checker;
            continue;
        }
        for (const Test& test : problem.tests) {
            if (test.checker != checker->name) continue;
            throw InputError(checker->path.string(),
                             "is named as the checker of " + test.name + ", but is not a program",
                             "Name the checker's source, with its suffix");
        }
        assume(checker->path.string() + ": is not a program, ignored.", problem);
        checker = problem.checkers.erase(checker);
    }
}

grade::Prepared prepare_problem(Problem problem, grade::Context& context, const Options& options) {
    Draft draft(std::move(problem));
    build_programs(draft, context);
    try {
        if (options.until >= Stage::make_tests && (draft.faults.empty() || options.keep_going))
            generate_tests(draft.problem, context, options.generation, *draft.files);
    } catch (const JudgeError& error) {
        draft.faults.push_back(fault_of(error));
    }
    std::vector<fs::path>& hidden = draft.problem.folders;
    hidden.insert(hidden.end(), options.hidden.begin(), options.hidden.end());
    const grade::Prepared untimed = std::move(draft).finish();
    return options.until >= Stage::derive_time_limit ? with_time_limit(untimed, context) : untimed;
}

grade::Prepared prepare_chosen_tests(Problem problem, const TestChoice& choice,
                                     grade::Context& context) {
    if (!choice.is_made()) return prepare_problem(std::move(problem), context);
    const std::vector<std::size_t> tests = chosen_tests(problem, choice);
    if (!problem.time_rule) {
        keep_only(tests, problem);
        return prepare_problem(std::move(problem), context);
    }
    return with_chosen_tests(*prepare_problem(std::move(problem), context), choice);
}

grade::Prepared with_chosen_tests(const grade::PreparedProblem& problem, const TestChoice& choice) {
    Draft draft(problem);
    keep_only(chosen_tests(problem, choice), draft.problem);
    return std::move(draft).finish();
}

grade::Prepared with_time_limit(const grade::Prepared& problem, grade::Context& context) try {
    if (!problem->faults().empty() || !problem->time_rule) return problem;
    return with_derived_time_limit(*problem, context);
} catch (const JudgeError& error) {
    Draft draft(*problem);
    draft.faults.push_back(fault_of(error));
    return std::move(draft).finish();
}

grade::Prepared with_debug_programs(const grade::PreparedProblem& problem,
                                    grade::Context& context) {
    Draft draft(problem);
    Limits& limits = draft.problem.limits;
    const Limits roomy = grade::widened_for_debugging(
        {.time = limits.checker_time, .memory_bytes = limits.checker_memory_bytes});
    limits.checker_time = roomy.time;
    limits.checker_memory_bytes = roomy.memory_bytes;
    build_programs(draft, context, true);
    return std::move(draft).finish();
}

grade::Prepared with_fault(Problem problem, const Message& fault) {
    Draft draft(std::move(problem));
    draft.faults = {{.message = fault.map(escape_text), .is_lasting = true}};
    return std::move(draft).finish();
}

grade::Prepared with_limits(const grade::PreparedProblem& problem, const Limits& limits) {
    Draft draft(problem);
    draft.problem.limits = limits;
    draft.problem.time_rule.reset();
    return std::move(draft).finish();
}

grade::Prepared with_checker_arguments(const grade::PreparedProblem& problem,
                                       const Strings& arguments) {
    if (problem.compares_by_default()) check::parse_compare_options(arguments, "checker_args");
    Draft draft(problem);
    draft.problem.checker_arguments = arguments;
    for (Test& test : draft.problem.tests) test.checker_arguments = arguments;
    return std::move(draft).finish();
}

grade::Prepared with_inline_tests(const grade::PreparedProblem& rules, std::string id,
                                  const package::InlineTests& given) {
    std::vector<Test> tests = given.tests;
    for (Test& test : tests) test.checker_arguments = rules.checker_arguments;
    grade::Prepared problem = with_tests(rules, std::move(id), std::move(tests));
    if (!given.task) return problem;
    Draft draft(*problem);
    draft.problem.task = *given.task;
    draft.problem.limits.errors_are_output = false;
    if (!given.jars.empty()) draft.problem.included["java"] = given.jars;
    return std::move(draft).finish();
}

grade::Prepared with_tests(const grade::PreparedProblem& problem, std::string id,
                           std::vector<Test> tests) {
    Draft draft(problem);
    draft.files = Draft::new_pins();
    draft.problem.id = std::move(id);
    draft.problem.root = {.end_test = tests.size()};
    draft.problem.tests = std::move(tests);
    draft.problem.aggregation = Aggregation::first_failure;
    // These name tests by their places.
    draft.problem.solvers.clear();
    draft.problem.self_tests = {};
    return std::move(draft).finish();
}

}  // namespace judge::prepare
