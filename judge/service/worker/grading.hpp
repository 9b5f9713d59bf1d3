// The work of each kind of job. Each throws where another try, or another host, may do better.
#pragma once

#include "grade/context.hpp"
#include "grade/prepared_problem.hpp"
#include "service/worker/task.hpp"

namespace judge::service {

/// For a submission, a try on the samples, or a description.
JobResult grade_on(const grade::PreparedProblem& problem, const Task& task, TaskControl& control,
                   grade::Context& context);

/// `hidden` is what the program may not see, besides the cache.
JobResult run_on_input(const Task& task, const std::vector<fs::path>& hidden, TaskControl& control,
                       grade::Context& context);

}  // namespace judge::service
