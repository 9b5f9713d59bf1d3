#include "verify/solvers/diagnosis.hpp"

#include <algorithm>

#include "base/log.hpp"

namespace judge::verify {
namespace {

// Nothing if PyPy is not installed.
std::optional<Verdict> grade_on_pypy(Source source, VerifyContext& context, SolverRuns& runs) try {
    source.language = "pypy3";
    source.fallback_language.clear();
    log::debug("trying " + source.name + " on PyPy");
    return grade::grade(context.problem, source, {.runner = runs.runner()}, context.grading);
} catch (const toolchain::LanguageError& error) {
    log::debug(error.what());
    return std::nullopt;
}

std::string pypy_remedy(const Source& source, VerifyContext& context, SolverRuns& runs) {
    const auto verdict = grade_on_pypy(source, context, runs);
    if (!verdict)
        return "If the contest runs Python on PyPy, install that and pass --use python3=pypy3";
    const auto passed = [](const TestResult& test) { return test.status == Status::ac; };
    if (!std::ranges::all_of(verdict->tests, passed))
        return "It fails on PyPy too. Mend the solver, or raise the limit";
    return "On PyPy it passes, in " + seconds_text(verdict->slowest_time()) +
           ". If the contest runs Python there, pass --use python3=pypy3";
}

bool has_saved_answer(const Test& test, const Problem& problem) {
    return traits_of(problem.task).has_model_outputs && test.answer != no_answer && !test.recipe;
}

std::string renewal_of(const Test& test) {
    return "mend " + shown_path(test.answer).string() + ", or delete it and run 'judge generate'";
}

}  // namespace

std::string remedy_for(const BuiltSolver& built, const Verdict& verdict, VerifyContext& context,
                       SolverRuns& runs) {
    std::string remedy = "Mend the solver or the tests, or change the promise";
    const auto failure = std::ranges::find_if(verdict.tests, [](const TestResult& test) {
        return test.status != Status::ac && test.status != Status::skip;
    });
    if (!built.solver->accepted || failure == verdict.tests.end()) return remedy;
    if (failure->status == Status::tle && verdict.language == "python3")
        return pypy_remedy(built.source, context, runs);
    const Problem& problem = context.problem;
    const Test& test = problem.tests[static_cast<std::size_t>(failure - verdict.tests.begin())];
    if (failure->status != Status::wa || !has_saved_answer(test, problem)) return remedy;
    return remedy + ". If the solver is right, " + renewal_of(test);
}

void blame_answers(const std::vector<const Verdict*>& of_accepted, VerifyContext& context) {
    if (of_accepted.size() < 2) return;
    const Problem& problem = context.problem;
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
        const Test& test = problem.tests[index];
        const TestResult& first = of_accepted.front()->tests[index];
        const auto fails_alike = [&](const Verdict* verdict) {
            const TestResult& own = verdict->tests[index];
            return own.status == Status::wa && own.message == first.message;
        };
        if (!has_saved_answer(test, problem) || !std::ranges::all_of(of_accepted, fails_alike))
            continue;
        context.findings.error(
            "answer-rejected", {test.name, test.answer},
            with_remedy("all " + std::to_string(of_accepted.size()) +
                            " accepted solvers fail this test alike: " + first.reason().jury,
                        "If they are right, " + renewal_of(test)));
    }
}

}  // namespace judge::verify
