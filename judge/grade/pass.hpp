// One run of a submission on one input, with what its checker made of it.
#pragma once

#include "grade/tasks/task.hpp"

namespace judge::grade {

struct Pass {
    TestResult result;
    check::Judgement judgement;
};

/// Checks a run that has ended, and takes the excerpts that the job asks for, but for a dialogue.
Pass judge_execution(const TestJob& job, const check::Case& data, const Execution& execution);

}  // namespace judge::grade
