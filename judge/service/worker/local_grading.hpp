// Grades the queue on the server's own machine.
#pragma once

#include "service/queue/job_queue.hpp"
#include "service/storage/problem_repository.hpp"
#include "service/worker/job_executor.hpp"

namespace judge::service {

/// Returns once a stop is requested and the jobs in hand are done.
void grade_locally(JobQueue& job_queue, SubmissionStore& submissions, ProblemRepository& repository,
                   JobExecutor& executor);

}  // namespace judge::service
