// Checks one output, with the problem's own checkers or the default one.
#pragma once

#include "check/checker.hpp"
#include "check/excerpt.hpp"
#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"

namespace judge::grade {

struct Checked : check::Judgement {
    /// Where the answer and the output part, if the output was rejected.
    std::optional<check::FaultPlace> fault;
};

/// How to run one of the problem's checkers, or another of its programs. `submission` may be null.
check::Checker as_checker(const Runnable& program, const Problem& problem,
                          const Runnable* submission);

/// Reads the score that a checker or an interactor stated as this problem means it.
void settle_score(const Problem& problem, const Test& test, CheckResult& result);

Checked compare_with_answer(const Problem& problem, const check::Case& data, const Bytes& output);
Checked check_output(const PreparedProblem& problem, const Test& test, const check::Case& data,
                     const Bytes& output, const Runnable* submission, exec::Runner& runner,
                     int cancel_fd = -1);

}  // namespace judge::grade
