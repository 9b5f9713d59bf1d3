#include "prepare/ad_hoc_tests.hpp"

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "grade/grade.hpp"
#include "grade/test_run.hpp"
#include "prepare/generate.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/prepare.hpp"
#include "prepare/reference.hpp"
#include "prepare/test_parts.hpp"
#include "prepare/time_limit.hpp"

namespace judge::prepare {
namespace {

bool are_validated_alike(const Test& left, const Test& right) {
    return left.arguments == right.arguments &&
           left.validator_arguments.for_all == right.validator_arguments.for_all &&
           left.validator_arguments.by_name == right.validator_arguments.by_name;
}

// Later groups tend to have the wider limits, so most inputs are settled by the first of these.
std::vector<Test> patterns_among(const std::vector<Test>& tests) {
    std::vector<Test> patterns;
    for (const Test& test : std::views::reverse(tests)) {
        const auto alike = [&](const Test& pattern) { return are_validated_alike(pattern, test); };
        if (std::none_of(patterns.begin(), patterns.end(), alike)) patterns.push_back(test);
    }
    return patterns;
}

}  // namespace

AdHocTests::AdHocTests(Problem problem, const std::optional<Source>& reference,
                       grade::Context& context)
    : problem_{std::move(problem)}, context_(context), patterns_(patterns_among(problem_.tests)) {
    prepare::build_programs(problem_, context);
    if (problem_.time_rule) {
        prepare::generate_tests(problem_, context);
        prepare::derive_time_limit(problem_, context);
    }
    require_sound(validators_.emplace(problem_, context));
    if (reference)
        reference_ = prepare::build_solver(*reference, "the reference solver", problem_, context);

    problem_.tests.clear();
    problem_.solvers.clear();
    problem_.self_tests = {};
    problem_.root = {.end_test = 1};
    problem_.aggregation = Aggregation::first_failure;
}

NewTest AdHocTests::admit(const std::string& name, const Bytes& input,
                          grade::Worker& worker) const {
    NewTest made{.test = patterns_.front(),
                 .folder = std::make_shared<TempFolder>(context_.cache().temp_folder())};
    for (const Test& pattern : patterns_) {
        const auto pass = worker.run_lock().beside_others();
        auto rejection = validators_->validate(pattern, problem_.as_given(input), worker);
        if (!rejection) made.test = pattern;
        if (!rejection || !made.rejection) made.rejection = std::move(rejection);
        if (!made.rejection) break;
    }
    write_file_at(made.folder->fd(), "input", input.view());
    made.test.name = name;
    made.test.input = made.folder->path() / "input";
    made.test.answer = "/dev/null";
    return made;
}

void AdHocTests::answer(NewTest& made, grade::Worker& worker) const {
    const auto pass = worker.run_lock().beside_others();
    const Bytes answer = prepare::make_answer(problem_, made.test, read_file(made.test.input),
                                              reference_.value(), worker);
    write_file_at(made.folder->fd(), "answer", answer.view());
    made.test.answer = made.folder->path() / "answer";
}

TestResult AdHocTests::vouch_for(const Test& test, grade::Worker& worker) const {
    TestResult result = grade::run_test(
        {problem_, test, reference_.value(), prepare::making_limits(problem_.limits), worker});
    if (result.status == Status::ac) return result;
    throw JudgeError(std::string("the reference solver gets ") + name_of(result.status) + ": " +
                     result.message);
}

Verdict AdHocTests::grade(const Source& source, const Test& test, grade::Worker& worker) const {
    grade::ReadyProblem with_test = problem_;
    with_test.tests = {test};
    Verdict verdict = grade::grade(with_test, source, {}, context_, {&worker});
    verdict.score.reset();
    TestResult& result = verdict.tests.front();
    if (problem_.scored && !result.score_fault.empty()) {
        verdict.status = result.status = Status::je;
        verdict.message = result.message = "the checker " + result.score_fault;
    }
    return verdict;
}

}  // namespace judge::prepare
