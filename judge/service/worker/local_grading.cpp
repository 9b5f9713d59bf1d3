#include "service/worker/local_grading.hpp"

#include "base/log.hpp"
#include "base/stop_signal.hpp"

namespace judge::service {
namespace {

void grade_job(const Job& job, JobQueue& job_queue, SubmissionStore& submission_store,
               ProblemRepository& repository, JobExecutor& executor) {
    try {
        const StartedJob& details = job.details;
        const auto get_snapshot = [&](const BeforeWaiting& before_waiting) {
            return repository.snapshot_of(details.problem, details.queued_at, before_waiting);
        };
        const JobResult result =
            executor.grade({job.id.submission, details.problem, details.language,
                            submission_store.source(details.source_hash).value(), get_snapshot,
                            submission_store.source(details.tests_hash).value_or("")},
                           [&job_queue] { job_queue.wake_workers(); });
        // A result that a power cut takes is only made again.
        retry([&] {
            job_queue.finish(job.id, result.verdict, result.problem_hash,
                             Durability::in_the_kernel);
        });
    } catch (const std::exception& error) {
        retry([&] { job_queue.fail(job.id, message_of(error)); });
    }
}

}  // namespace

void grade_locally(JobQueue& job_queue, SubmissionStore& submission_store,
                   ProblemRepository& repository, JobExecutor& executor) {
    executor.run_on_each_worker([&] {
        for (std::uint64_t seen = 0;;) {
            executor.start_turn();
            if (stop_requested()) return;
            try {
                if (const auto job = job_queue.start_next(executor.being_prepared())) {
                    grade_job(*job, job_queue, submission_store, repository, executor);
                } else {
                    job_queue.await_jobs(seen);
                }
            } catch (const StorageError& error) {
                log::error(error.what());
                stop_requested(std::chrono::seconds(2));
            }
        }
    });
}

}  // namespace judge::service
