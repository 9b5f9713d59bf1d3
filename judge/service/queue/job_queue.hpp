// A submission's life: taken in, handed out as a job, tried again if need be, and finished once.
//
// Authors take turns. Each job is given a turn as it comes: the one after that being graded, or
// after its author's last. Jobs are graded turn by turn, and rejudgings after all of them.
#pragma once

#include <atomic>
#include <map>

#include "service/denied.hpp"
#include "service/queue/signal.hpp"
#include "service/storage/stores.hpp"

namespace judge::service {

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

    JobQueue(Stores& stores, std::size_t most_queued);

    std::size_t most_queued() const { return most_queued_; }
    /// Gives the id, which is the earlier one if the idempotency key, or the id, has been seen.
    std::string submit(const NewSubmission& submission);
    /// Takes all or none. They have one author, and no keys.
    Strings submit_all(std::span<const NewSubmission> submissions);
    void rejudge(const Summary& submission);
    /// Old results stand until the new ones are in. Gives how many were queued.
    std::size_t rejudge_all(
        const Filter& filter, const ProblemChoice& takes = [](const std::string&) { return true; });
    /// A rejudging leaves the last result standing. Any other job ends as a judge error.
    void cancel(const Summary& submission);
    std::size_t cancel_rejudgings();
    void remove(const std::string& id);
    /// Calls `wake` once it is done or gone, which may be at once, unless the result is dropped.
    std::shared_ptr<void> watch(const std::string& id, const std::function<void()>& wake);

    /// Nothing if the job needs no grading.
    std::optional<Job> start(const JobId& id);
    /// The same for the job whose turn it is, if there is one.
    std::optional<Job> start_next(const Strings& except_problems = {},
                                  const Strings& except_languages = {});
    /// False once it is done, deleted or replaced by a rejudging.
    bool is_wanted(const JobId& id);
    /// Only the first result of a job is kept.
    void finish(const JobId& id, const JobResult& result, Durability durability);
    void fail(const JobId& id, const Message& reason);
    /// For a fault of the host's, which does not count among the job's attempts.
    void put_off(const JobId& id, const Message& reason);

    /// Raised when a job is queued, or leaves the queue for a remote worker.
    Signal& changes() { return changes_; }
    Signal& callbacks_due() { return callbacks_due_; }
    /// Of submissions, since the server started.
    std::map<Status, std::size_t> verdict_counts();

private:
    bool is_same(const Summary& earlier, const NewSubmission& submission);
    void require_room(const std::string& author, std::size_t count);
    std::optional<StartedJob> mark_started(const JobId& id);
    std::optional<Job> go_on_with(const JobId& id, const std::optional<StartedJob>& started);
    void give_up(const JobId& id, const StartedJob& job, const Message& reason);
    void announce(const JobId& id, const FinishedJob& finished);
    void wake_watchers(const std::string& id);

    Stores& stores_;
    std::size_t most_queued_;
    /// Each makes a look at the records and the change that follows it one step.
    std::mutex admitting_;
    std::mutex choosing_;
    std::atomic<std::int64_t> present_turn_;
    Signal changes_;
    Signal callbacks_due_;

    std::mutex mutex_;
    std::multimap<std::string, std::function<void()>> watchers_;
    std::map<Status, std::size_t> verdict_counts_;
};

}  // namespace judge::service
