#include "service/worker/local_grading.hpp"

#include "base/log.hpp"
#include "base/stop_signal.hpp"

namespace judge::service {
namespace {

Task task_of(const Job& job, SubmissionStore& submissions, ProblemRepository& repository) {
    const StartedJob& started = job.details;
    const auto get_snapshot = [&](const BeforeWaiting& before_waiting) {
        return repository.snapshot_of(started.problem, started.queued_at, before_waiting);
    };
    Task task{job.id.submission, started.problem,
              started.language,  "",
              get_snapshot,      submissions.source(started.tests_hash).value_or(""),
              started.kind,      submissions.details_of(started.number),
              job.id.generation};
    const auto source = submissions.source(started.source_hash);
    if (!source) throw Cancelled();  // It has just been deleted.
    task.source = *source;
    return task;
}

void grade_job(const Job& job, JobQueue& job_queue, SubmissionStore& submissions,
               ProblemRepository& repository, JobExecutor& executor) try {
    const JobResult result = executor.grade(task_of(job, submissions, repository),
                                            [&job_queue] { job_queue.changes().raise(); });
    // A result that a power cut takes is only made again.
    retry([&] { job_queue.finish(job.id, result, Durability::in_the_kernel); });
} catch (const Cancelled&) {
    log::debug(job.id.submission + " is cancelled");
} catch (const std::exception& error) {
    const bool is_hosts_fault = executor.health().is_to_blame(error, job.details.language);
    const Message reason = message_of(error);
    retry([&] {
        is_hosts_fault ? job_queue.put_off(job.id, reason) : job_queue.fail(job.id, reason);
    });
}

}  // namespace

void grade_locally(JobQueue& job_queue, SubmissionStore& submissions, ProblemRepository& repository,
                   JobExecutor& executor) {
    HostHealth& health = executor.health();
    executor.run_on_each_worker([&] {
        for (std::uint64_t seen = 0;;) {
            executor.start_turn();
            if (stop_requested()) return;
            try {
                const auto job = health.is_paused()
                                     ? std::nullopt
                                     : job_queue.start_next(executor.being_prepared(),
                                                            health.paused_languages());
                job ? grade_job(*job, job_queue, submissions, repository, executor)
                    : job_queue.changes().await(seen);
            } catch (const StorageError& error) {
                log::error(error.what());
                stop_requested(std::chrono::seconds(2));
            }
        }
    });
}

}  // namespace judge::service
