#include "prepare/ad_hoc_tests.hpp"

#include <algorithm>
#include <ranges>

#include "base/error.hpp"
#include "grade/test_files.hpp"
#include "grade/test_run.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/prepare.hpp"
#include "prepare/reference.hpp"
#include "prepare/test_parts.hpp"

namespace judge::prepare {

// Later groups tend to have the wider limits, so most inputs are settled by the first of these.
std::vector<Test> patterns_among(const std::vector<Test>& tests) {
    std::vector<Test> patterns;
    for (const Test& test : std::views::reverse(tests)) {
        const auto alike = [&](const Test& pattern) { return are_validated_alike(pattern, test); };
        if (std::none_of(patterns.begin(), patterns.end(), alike)) patterns.push_back(test);
    }
    return patterns;
}

AdHocTests::AdHocTests(Problem problem, const std::optional<Source>& reference,
                       grade::Context& context)
    : context_(context), patterns_(patterns_among(problem.tests)) {
    if (traits_of(problem.task).takes_answers) {
        throw InputError(problem.id, "is output-only, so a submission has no answer to a new input",
                         "Grade the answers with 'judge run', or try a program with 'judge exec'");
    }
    // A new input has no share of the points.
    problem.scores_tests = false;
    const Stage until = problem.time_rule ? Stage::derive_time_limit : Stage::build_programs;
    const grade::Prepared whole = prepare_problem(std::move(problem), context, {.until = until});
    whole->require_sound();
    problem_ = with_tests(*whole, whole->id, {});
    require_sound(validators_.emplace(*problem_, context));
    if (reference)
        reference_ = build_solver(*reference, "the reference solver", *problem_, context);
}

NewTest AdHocTests::admit(const std::string& name, const Bytes& input) const {
    NewTest made{.test = patterns_.front(),
                 .folder = std::make_shared<TempFolder>(context_.cache().temp_folder())};
    for (const Test& pattern : patterns_) {
        const auto turn = context_.pool().run_lock().beside_others();
        check::Case data{.input = problem_->as_given(input)};
        for (const auto& [file, path] : pattern.files)
            data.files[file] = problem_->as_given(read_file(path));
        auto rejection = validators_->validate(pattern, data);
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

void AdHocTests::answer(NewTest& made) const {
    const auto turn = context_.pool().run_lock().beside_others();
    const Bytes answer = grade::PinnedFiles().reading([&](const grade::ReadFile& read) {
        return make_answer(*problem_, made.test, grade::read_case(*problem_, made.test, read),
                           reference_.value(), context_);
    });
    write_file_at(made.folder->fd(), "answer", answer.view());
    made.test.answer = made.folder->path() / "answer";
}

TestResult AdHocTests::vouch_for(const Test& test) const {
    TestResult result =
        grade::run_test({*with_tests(*problem_, problem_->id, {test}), test, reference_.value(),
                         making_limits(problem_->limits), context_});
    if (result.status == Status::ac) return result;
    throw JudgeError(std::string("the reference solver gets ") + name_of(result.status) + ": " +
                     result.message.jury);
}

Verdict AdHocTests::grade(const Source& source, const Test& test,
                          const grade::Options& options) const {
    Verdict verdict =
        grade::grade(*with_tests(*problem_, problem_->id, {test}), source, options, context_);
    verdict.score.reset();
    TestResult& result = verdict.tests.front();
    if (problem_->scored && !result.score_fault.empty()) {
        verdict.status = result.status = Status::je;
        verdict.message = result.message = for_anyone("the checker ") + result.score_fault;
        verdict.deciding_test = 0;
    }
    return verdict;
}

}  // namespace judge::prepare
