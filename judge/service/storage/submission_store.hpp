// The submissions, their jobs and their results, as the database keeps them.
#pragma once

#include <functional>
#include <mutex>

#include "model/verdict.hpp"
#include "service/storage/database.hpp"

namespace judge::service {

/// Milliseconds since 1970.
std::int64_t now_ms();

struct NewSubmission {
    std::string problem;
    std::string language;
    std::string author;
    std::string source;
    std::string idempotency_key;
    /// Its function tests, if it names no problem.
    std::string tests;
};

struct Summary {
    std::string id;
    std::string problem;
    std::string language;
    std::string author;
    std::string source_hash;
    std::string status;
    std::int64_t created_at = 0;
    std::int64_t generation = 0;
    std::int64_t number = 0;
    /// These are set once it is done.
    std::string verdict;
    std::optional<double> score;
    std::optional<double> max_score;
    std::optional<double> time_ms;
    std::optional<double> memory_kib;
    /// Empty unless function tests came with it.
    std::string tests_hash;
};

struct StoredResult {
    std::int64_t generation = 0;
    std::int64_t graded_at = 0;
    std::string problem_hash;
    std::string document;
};

struct Filter {
    std::int64_t before = INT64_MAX;
    std::optional<std::string> problem;
    std::optional<std::string> author;
    std::optional<std::string> language;
    std::optional<std::string> status;
    std::optional<std::string> verdict;
    std::int64_t count = 0;
};

/// One grading of a submission.
struct JobId {
    std::string submission;
    std::int64_t generation = 0;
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
};

struct UnpublishedJob {
    JobId job;
    std::string language;
    std::int64_t losses = 0;
};

struct Backlog {
    std::size_t count = 0;
    std::int64_t oldest_at = 0;
};

/// Both survive the death of the process. Only one is sure to survive a power cut.
enum class Durability { in_the_kernel, on_the_disk };

/// Safe across threads. Every failure is a StorageError, and changes nothing.
class SubmissionStore {
public:
    explicit SubmissionStore(const fs::path& folder) : database_(open_database(folder)) {}

    std::string instance_name();
    std::optional<Summary> find(const std::string& id);
    std::optional<Summary> find_by_key(const std::string& idempotency_key);
    /// The newest first.
    std::vector<Summary> list(const Filter& filter);
    /// The oldest first.
    std::vector<StoredResult> results_of(const Summary& submission);
    std::optional<std::string> source(const std::string& hash);
    Backlog backlog(const std::string& status);

    /// Gives its id. These two are on the disk when they return.
    std::string add(const NewSubmission& submission);
    void rejudge(const std::string& id);

    std::optional<JobId> next_queued(const Strings& except_problems);
    /// Nothing, false or no change for a job that is done, or that a rejudging has replaced.
    std::optional<StartedJob> start(const JobId& job);
    bool finish(const JobId& job, const Verdict& verdict, const std::string& problem_hash,
                Durability durability);
    std::optional<StartedJob> put_back(const JobId& job, const std::string& failure);
    /// For those that a server was grading when it died.
    void requeue_running();

    std::vector<UnpublishedJob> unpublished();
    void mark_published(const std::vector<UnpublishedJob>& jobs);
    /// Of the jobs that NATS should have.
    Strings awaited_languages();
    /// Gives how many there were.
    std::size_t mark_lost(const std::string& language);

private:
    std::vector<SqlRow> read(const std::string& statement,
                             const std::vector<SqlValue>& arguments = {});
    void write(Durability durability, const std::function<void(Sqlite&)>& changes);
    std::vector<SqlRow> write_one(const std::string& statement,
                                  const std::vector<SqlValue>& arguments = {});

    std::mutex mutex_;
    Database database_;
};

}  // namespace judge::service
