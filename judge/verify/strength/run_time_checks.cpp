#include "verify/strength/run_time_checks.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "grade/building.hpp"
#include "grade/debugging.hpp"
#include "grade/run_outcome.hpp"
#include "grade/source_texts.hpp"
#include "grade/test_files.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/prepare.hpp"

namespace judge::verify {
namespace {

std::string crash_text(Crash crash, const Source& source) {
    grade::quote_crashed_line(source, crash);
    return "at " + crash.place() + ": " + crash.reason +
           (crash.code.empty() ? "" : "\n    " + std::string(trim(crash.code)));
}

bool passed_a_limit(Status status) {
    return status == Status::tle || status == Status::mle || status == Status::ole;
}

}  // namespace

Flaw undefined_behaviour(const Subject& subject, const std::string& how) {
    return {Severity::error, "undefined-behaviour", subject,
            with_remedy("fails under the run-time checks " + how,
                        "Mend it, since it may behave differently on another host")};
}

RunTimeChecks::RunTimeChecks(StrengthContext& context) : context_(context) {
    const auto gains_checks = [&context](const Source* source) {
        try {
            return prepare::gains_checks(*source, context.grading);
        } catch (const toolchain::LanguageError&) {
            return false;  // A stray file, or a script for an interpreter.
        }
    };
    for (const AcceptedSolver& solver : context.solvers) {
        if (gains_checks(&solver.source))
            add(solver.name, [this, &solver] { return solver_check(solver); });
    }
    if (!context.solvers.empty() &&
        std::ranges::any_of(context.problem.judging_programs(), gains_checks))
        add(traits_of(context.problem.task).judged_by, [this] { return judging_check(); });
    if (std::ranges::any_of(context.problem.validators, gains_checks,
                            [](const InputValidator& validator) { return &validator.source; }))
        add("the input validators", [this] { return validators_check(); });
}

void RunTimeChecks::add(std::string name, std::function<Check()> build) {
    Program& program = programs_.emplace_back();
    program.name = std::move(name);
    program.build = std::move(build);
    program.tests_left = {context_.tests.begin(), context_.tests.end()};
}

RunTimeChecks::Check RunTimeChecks::solver_check(const AcceptedSolver& solver) const {
    const grade::Prepared roomy = prepare::with_limits(
        context_.problem, grade::widened_for_debugging(context_.problem.limits));
    const grade::Runnable program =
        grade::build_submission(context_.problem, solver.source, context_.grading, true);
    if (!program.result.ok) throw JudgeError("with them it " + program.failure);
    return [this, roomy, program, &solver](const Test& test) -> std::optional<Failure> {
        const TestResult result =
            Trials(*roomy, context_.grading).screen(program, test, roomy->limits.time);
        if (result.status == Status::ac) return std::nullopt;
        return Failure{{solver.name, solver.source.path},
                       result.crash ? crash_text(*result.crash, solver.source)
                                    : "with " + describe_result(result),
                       passed_a_limit(result.status)};
    };
}

// A sanitizer exits with 1, which some protocols read as a verdict. So its report is taken from
// the program's own run.
RunTimeChecks::Check RunTimeChecks::judging_check() const {
    const grade::Prepared checked =
        prepare::with_debug_programs(context_.problem, context_.grading);
    checked->require_sound();
    return [this, checked](const Test& test) {
        std::vector<const grade::Runnable*> built;
        for (const auto* list : {&checked->programs().of_task, &checked->programs().checkers}) {
            for (const grade::Runnable& program : *list) built.push_back(&program);
        }
        const std::vector<const Source*> sources = checked->judging_programs();
        std::optional<Failure> failure;
        const auto watch = [&](const exec::Program& program, const exec::Outcome& outcome) {
            for (std::size_t index = 0; index < built.size() && !failure; ++index) {
                if (built[index]->program.folder != program.folder) continue;
                if (const auto crash = grade::crash_of(outcome, *built[index])) {
                    failure = {{sources[index]->name, sources[index]->path},
                               crash_text(*crash, *sources[index])};
                }
            }
        };
        exec::RunnerProxy runner(context_.grading.runner(), {.on_end = watch});
        grade::Context watched(context_.grading, runner);
        const TestResult result =
            Trials(*checked, watched)
                .grade(context_.solvers.front().program, test, 10 * checked->limits.time);
        if (!failure && result.status != Status::ac) {
            failure = {{sources.front()->name, sources.front()->path},
                       "by giving " + context_.solvers.front().name + " " + describe_result(result),
                       passed_a_limit(result.status)};
        }
        return failure;
    };
}

RunTimeChecks::Check RunTimeChecks::validators_check() const {
    const grade::PreparedProblem& problem = context_.problem;
    const auto validators = std::make_shared<prepare::Validators>(
        problem, context_.grading, prepare::Validators::Purpose::debugging);
    if (validators->empty() && !validators->unusable().empty())
        throw JudgeError("with them it " + validators->unusable().front().reason);
    return [this, &problem, validators](const Test& test) -> std::optional<Failure> {
        const auto [rejection, is_invalid] =
            problem.files().reading([&](const grade::ReadFile& read) {
                const check::Case data = grade::read_case(problem, test, read);
                auto found = validators->validate(test, data);
                // An invalid test has a finding already, and many validators reject by crashing.
                return std::pair(
                    found,
                    found && prepare::Validators(problem, context_.grading).validate(test, data));
            });
        if (!rejection || is_invalid) return std::nullopt;
        const Source& source =
            std::ranges::find(problem.validators, rejection->validator, [](const auto& one) {
                return escape_line(one.source.name);
            })->source;
        return Failure{{source.name, source.path},
                       rejection->crash ? crash_text(*rejection->crash, source)
                                        : "as it " + rejection->message,
                       rejection->gave_up};
    };
}

const RunTimeChecks::Check& RunTimeChecks::check_of(Program& program) {
    return program.check.get([&]() -> Check {
        try {
            Check check = program.build();
            const std::lock_guard lock(mutex_);
            program.is_built = true;
            return check;
        } catch (const JudgeError& error) {
            const std::lock_guard lock(mutex_);
            program.obstacle = first_line(error.what());
            program.tests_left.clear();
            return [](const Test&) { return std::nullopt; };
        }
    });
}

RunTimeChecks::Program* RunTimeChecks::program_of(const AcceptedSolver& solver) {
    const auto found = std::ranges::find(programs_, solver.name, &Program::name);
    return found == programs_.end() ? nullptr : &*found;
}

bool RunTimeChecks::has_failed_a_test(const AcceptedSolver& solver) {
    const Program* program = program_of(solver);
    const std::lock_guard lock(mutex_);
    return program != nullptr && !program->failures.empty();
}

std::optional<std::string> RunTimeChecks::failure_on(const AcceptedSolver& solver,
                                                     const Test& test) {
    Program* program = program_of(solver);
    const auto failure = program != nullptr ? check_of(*program)(test) : std::nullopt;
    return failure && !failure->is_inconclusive ? std::optional(failure->what) : std::nullopt;
}

void RunTimeChecks::start_building() {
    const bool has_company = context_.grading.pool().workers_for(2) > 1;
    building_ = std::async(has_company ? std::launch::async : std::launch::deferred, [this] {
        for (Program& program : programs_) check_of(program);
    });
}

void RunTimeChecks::finish_building() {
    if (!building_.valid()) return;
    if (building_.wait_for(Duration{}) != std::future_status::ready)
        context_.budget.start_stage("building with run-time checks", 1);
    building_.get();
}

bool RunTimeChecks::run() {
    if (context_.grading.pool().workers_for(2) == 1) finish_building();
    // Small tests cost little and show most faults, and overflows need the largest.
    std::vector<std::size_t> tests = context_.tests;
    std::ranges::stable_sort(tests, {}, [this](std::size_t test) {
        return input_bytes_of(context_.problem.tests[test]);
    });
    if (tests.size() > 4) std::rotate(tests.begin() + 3, tests.end() - 1, tests.end());
    std::vector<std::pair<Program*, std::size_t>> jobs;
    for (const std::size_t test : tests) {
        for (Program& program : programs_) {
            const std::lock_guard lock(mutex_);
            if (program.is_built && program.tests_left.contains(test))
                jobs.emplace_back(&program, test);
        }
    }
    context_.budget.run_stage(
        "run-time checks", 0.25, context_.grading.pool(), jobs.size(), [&](std::size_t job) {
            auto [program, test] = jobs[job];
            if (const std::lock_guard lock(mutex_); !program->tests_left.contains(test)) return;
            const auto failure = check_of(*program)(context_.problem.tests[test]);
            const std::lock_guard lock(mutex_);
            program->tests_left.erase(test);
            if (failure && failure->is_inconclusive) {
                program->obstacle =
                    "it passes even the wider limits on " + context_.problem.tests[test].name;
            } else if (failure) {
                program->failures.emplace(std::ranges::find(tests, test) - tests.begin(), *failure)
                    .first->second.what.insert(0, "on " + context_.problem.tests[test].name + ", ");
                program->tests_left.clear();
            }
        });
    const std::lock_guard lock(mutex_);
    return std::ranges::all_of(programs_,
                               [](const Program& one) { return one.tests_left.empty(); });
}

void RunTimeChecks::report(Measurement& measurement) {
    const std::lock_guard lock(mutex_);
    Strings unfinished;
    for (const Program& program : programs_) {
        if (!program.failures.empty()) {
            const Failure& failure = program.failures.begin()->second;
            measurement.flaws.push_back(undefined_behaviour(failure.subject, failure.what));
        } else if (!program.tests_left.empty()) {
            unfinished.push_back(program.name + " on " + std::to_string(program.tests_left.size()) +
                                 " of " + std::to_string(context_.tests.size()) + " tests");
        } else if (!program.obstacle.empty()) {
            measurement.strength.not_reached.push_back("the run-time checks of " + program.name +
                                                       ": " + program.obstacle);
        }
    }
    if (!unfinished.empty())
        measurement.strength.not_reached.push_back("the run-time checks of " +
                                                   list_some(unfinished, 6) + ": the time ran out");
}

}  // namespace judge::verify
