#include "prepare/prepare.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "prepare/generate.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/time_limit.hpp"
#include "toolchain/languages/detection.hpp"

namespace judge::prepare {
namespace {

void build_checkers(grade::ReadyProblem& problem, grade::Context& context) {
    drop_stray_checkers(problem, context.compiler().languages());
    for (const Source& checker : problem.checkers) {
        problem.built_checkers.push_back(
            build_jury_program(checker, "the checker", problem, context));
    }
}

grade::ReadyProblem make_ready(Problem problem, grade::Context& context,
                               void (*steps)(grade::ReadyProblem&, grade::Context&)) {
    grade::ReadyProblem ready{std::move(problem)};
    try {
        steps(ready, context);
    } catch (const JudgeError& error) {
        ready.fault = escape_text(error.what());
    }
    return ready;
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

void build_programs(grade::ReadyProblem& problem, grade::Context& context) {
    build_checkers(problem, context);
    if (problem.interactor) {
        problem.built_interactor =
            build_jury_program(*problem.interactor, "the interactor", problem, context);
    }
    if (problem.scorer && problem.scored && problem.aggregation == Aggregation::legacy_scorers) {
        problem.built_scorer = build_jury_program(*problem.scorer, "the grader", problem, context);
    }
}

void finish(grade::ReadyProblem& problem, grade::Context& context) {
    build_programs(problem, context);
    generate_tests(problem, context);
    if (problem.time_rule) derive_time_limit(problem, context);
}

grade::ReadyProblem for_checking(Problem problem, grade::Context& context) {
    return make_ready(std::move(problem), context, build_checkers);
}

grade::ReadyProblem for_grading(Problem problem, grade::Context& context) {
    return make_ready(std::move(problem), context, finish);
}

}  // namespace judge::prepare
