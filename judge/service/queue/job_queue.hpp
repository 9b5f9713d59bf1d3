// A submission's life: taken in, handed out as a job, tried again if need be, and finished once.
#pragma once

#include <condition_variable>
#include <map>

#include "service/storage/submission_store.hpp"

namespace judge::service {

/// Why a request that is sound cannot be granted.
class Denied : public std::runtime_error {
public:
    enum class Reason { unknown, conflict, queue_full, stopping };

    Denied(Reason why, const std::string& message) : std::runtime_error(message), reason(why) {}
    Reason reason;
};

/// Tries until the disk has room again, or a stop is requested. The next start then finds the job
/// running, and grades it again.
void retry(const std::function<void()>& write);

struct Job {
    JobId id;
    StartedJob details;
};

/// Safe across threads.
class JobQueue {
public:
    static constexpr std::int64_t most_attempts = 5;

    JobQueue(SubmissionStore& submission_store, std::size_t most_queued);

    /// Gives the id, which is the earlier one if the idempotency key has been seen.
    std::string submit(const NewSubmission& submission);
    void rejudge(const std::string& id);
    /// Returns early once it is done or nobody wants it, and at once if too many are waiting.
    Summary wait_for(const std::string& id, Duration patience,
                     const std::function<bool()>& is_unwanted);

    /// Nothing if the job needs no grading.
    std::optional<Job> start(const JobId& id);
    /// The same for the job that has waited longest, if there is one.
    std::optional<Job> start_next(const Strings& except_problems = {});
    /// Only the first result of a job is kept.
    void finish(const JobId& id, const Verdict& verdict, const std::string& problem_hash,
                Durability durability);
    void fail(const JobId& id, const Message& reason);

    /// Returns once a job has been queued since `seen` was last given to it, or in a moment.
    void await_jobs(std::uint64_t& seen);
    /// Ends the calls of `await_jobs`.
    void wake_workers();
    /// Ends every wait, now and from now on.
    void release_waiters();
    /// Since the server started.
    std::map<Status, std::size_t> verdict_counts();

private:
    struct Waiters {
        std::condition_variable finished;
        std::uint64_t finishes = 0;
        std::size_t count = 0;
    };

    Summary require(const std::string& id);
    void require_room();
    std::optional<Job> go_on_with(const JobId& id, const std::optional<StartedJob>& started);

    SubmissionStore& submission_store_;
    std::size_t most_queued_;
    /// Each makes a look at the records and the change that follows it one step.
    std::mutex admitting_;
    std::mutex choosing_;

    std::mutex mutex_;
    std::condition_variable queued_;
    std::uint64_t jobs_queued_ = 0;
    std::map<std::string, Waiters> waiters_;
    std::size_t waiting_ = 0;
    bool released_ = false;
    std::map<Status, std::size_t> verdict_counts_;
};

}  // namespace judge::service
