// The state of each submission's job: its place in the queue, its attempts and its end.
#pragma once

#include <span>

#include "service/storage/database.hpp"
#include "service/storage/records.hpp"

namespace judge::service {

struct QueuedJob {
    JobId job;
    std::string language;
    /// Jobs are graded in the order of this: whether it is a rejudging, its turn, its number.
    std::array<std::int64_t, 3> place{};
    /// Whether NATS has it, and how often NATS has lost it.
    bool is_published = false;
    std::int64_t losses = 0;

    std::int64_t number() const { return place.back(); }
};

struct QueueView {
    std::size_t of_each_language = 1;
    Strings except_problems;
    /// Counts in the jobs that have failed, and are not due for another try yet.
    bool with_paused = false;
    /// Leaves out those that have failed and are in NATS, which delivers them again by itself.
    bool without_redelivered = false;
};

struct StartedJob {
    std::string problem;
    std::string language;
    std::string source_hash;
    std::int64_t queued_at = 0;
    /// Counting this one.
    std::int64_t attempts = 0;
    std::string last_failure;
    std::string tests_hash;
    Kind kind = Kind::submission;
    std::int64_t number = 0;
    /// 0 for a rejudging, which takes no author's turn.
    std::int64_t turn = 0;
};

struct FinishedJob {
    Kind kind = Kind::submission;
    bool has_callback = false;
};

/// What becomes of a submission's result while it is graded again.
enum class OldResult { withdrawn, stands };

/// Safe across threads.
class JobStore {
public:
    explicit JobStore(Database& database) : database_(database) {}

    /// The head of each language's queue, merged in the order of grading.
    std::vector<QueuedJob> first_queued(const QueueView& view);
    Strings queued_languages();
    /// Their submissions' numbers, the first to have started first.
    std::vector<std::int64_t> running(std::size_t most);
    /// The turn before the earliest of any unfinished job.
    std::int64_t present_turn();
    /// Queued or running, apart from rejudgings.
    std::size_t unfinished_of(const std::string& author);
    std::optional<std::int64_t> oldest_queued_at();

    /// One that is queued stays as it is. These two are on the disk when they return.
    void rejudge(std::span<const std::int64_t> numbers, OldResult old_result);
    /// Their last results stand again. Gives the ids of those that were being rejudged.
    Strings cancel_rejudging(std::span<const std::int64_t> numbers);
    std::vector<std::int64_t> being_rejudged();

    /// Nothing, or no change, for a job that is done, deleted, or replaced by a rejudging.
    std::optional<StartedJob> start(const JobId& job);
    std::optional<FinishedJob> finish(const JobId& job, const JobResult& result,
                                      Durability durability);
    std::optional<StartedJob> put_back(const JobId& job, const std::string& failure);
    /// Like `put_back`, but the attempt does not count.
    void put_off(const JobId& job, const std::string& failure);
    /// For those that a server was grading itself when it died.
    void requeue_running(bool keeps_published);

    void mark_published(const std::vector<QueuedJob>& jobs);
    /// Of the jobs that NATS should have.
    Strings awaited_languages();
    /// Gives how many there were.
    std::size_t mark_lost(const std::string& language);

private:
    Database& database_;
};

}  // namespace judge::service
