#include "grade/checking.hpp"

#include "check/compare.hpp"

namespace judge::grade {

void settle_score(const Problem& problem, const Test& test, CheckResult& result) {
    if (test.is_worth_nothing && problem.protocol == Protocol::testlib &&
        !problem.points_are_percent && result.score == 0) {
        result.status = Status::ac;
        if (problem.scored) result.score.reset();
        // Its group or the checker has points to give, so these may have been withheld.
        if (!test.points)
            result.warnings.emplace_back(
                "the checker gave it the 0 points that it is worth, which counts as a pass.");
    }
    if (result.score && problem.points_are_percent) {
        *result.score /= 100;
        result.score_is_share = true;
    }
    // CMS has no other way to say that an output is not fully right.
    const bool partial = problem.protocol == Protocol::cms && result.score && *result.score < 1;
    if (partial && !problem.scored) result.status = Status::wa;
}

check::Checker as_checker(const Runnable& program, const Problem& problem,
                          const Runnable* submission) {
    check::Checker checker{program.program, problem.protocol, check::jury_limits(problem.limits),
                           program.language->crash_signs};
    checker.gives_measures = problem.outcomes_are_measures;
    if (!problem.work_dir.shown_to_checker) {
        if (program.has_companions) checker.companions = program.files;
    } else if (submission != nullptr) {
        checker.companions = submission->files;
    }
    return checker;
}

Checked compare_with_answer(const Problem& problem, const check::Case& data, const Bytes& output) {
    const auto options =
        check::compare_options_for(problem, data.arguments, "the checker's arguments");
    const auto difference = check::compare(data.answer.view(), output.view(), options);
    Checked checked;
    checked.result.status = difference ? Status::wa : Status::ac;
    if (!difference) return checked;
    checked.result.message = about_test(difference->message);
    checked.fault = {difference->answer_offset, difference->output_offset};
    return checked;
}

Checked check_output(const PreparedProblem& problem, const Test& test, const check::Case& data,
                     const Bytes& output, const Runnable* submission, exec::Runner& runner,
                     int cancel_fd) {
    if (problem.checkers.empty()) return compare_with_answer(problem, data, output);
    Checked checked;
    for (std::size_t index = 0; index < problem.checkers.size(); ++index) {
        if (!test.checker.empty() && test.checker != problem.checkers[index].name) continue;
        const CheckResult earlier = checked.result;
        checked = {check::run_checker(
            as_checker(problem.programs().checkers.at(index), problem, submission), data, output,
            runner, cancel_fd)};
        settle_score(problem, test, checked.result);
        if (checked.result.status != Status::ac) break;
        if (earlier.score && !checked.result.score) checked.result = earlier;
    }
    return checked;
}

}  // namespace judge::grade
