// Adds, finds and removes submissions, with their sources and results.
#pragma once

#include <functional>
#include <span>

#include "service/storage/database.hpp"
#include "service/storage/records.hpp"

namespace judge::service {

struct Filter {
    std::int64_t before = INT64_MAX;
    std::optional<std::string> problem;
    std::optional<std::string> author;
    std::optional<std::string> language;
    std::optional<std::string> status;
    std::optional<std::string> verdict;
    std::optional<std::string> id;
    /// A part of the author, problem, id or language.
    std::optional<std::string> text;
    Kind kind = Kind::submission;
    std::int64_t count = INT64_MAX;
    std::int64_t skipped = 0;
};

/// Whether to take the submissions to a problem, given its id.
using ProblemChoice = std::function<bool(const std::string&)>;

/// How many rows there are of each kind and status.
class Counts {
public:
    explicit Counts(SqlRows rows) : rows_(std::move(rows)) {}

    /// An empty status, or no kind, stands for all.
    std::size_t of(const std::string& status, std::optional<Kind> kind = {}) const;
    std::size_t rejudging(const std::string& status = "") const;

private:
    SqlRows rows_;
};

struct Judge0Count {
    std::int64_t language_id = 0;
    std::int64_t status_id = 0;
    /// Such as `2026-01-31`.
    std::string day;
    std::int64_t count = 0;
};

/// Safe across threads.
class SubmissionStore {
public:
    explicit SubmissionStore(Database& database) : database_(database) {}

    std::string instance_name();
    std::int64_t size_in_bytes();
    std::optional<Summary> find(const std::string& id);
    std::optional<Summary> find_by_key(const std::string& idempotency_key);
    std::optional<Summary> find_by_number(std::int64_t number);
    /// These two give the newest first.
    std::vector<Summary> list(const Filter& filter);
    std::vector<std::int64_t> numbers_of(const Filter& filter, const ProblemChoice& takes);
    /// The oldest first.
    std::vector<StoredResult> results_of(const Summary& submission);
    /// The document of the result that stands. Empty if none does.
    std::string shown_result_of(const Summary& submission);
    std::optional<std::string> source(const std::string& hash);
    std::string details_of(std::int64_t number);
    Counts counts();
    /// Earlier submissions count as made on the day of `since_ms`.
    std::vector<Judge0Count> judge0_counts(std::int64_t since_ms);

    /// Adds all or none, after the turn that is being graded, and gives their ids. This and
    /// `remove` are on the disk when they return.
    Strings add(std::span<const NewSubmission> submissions, std::int64_t present_turn);
    void remove(const std::string& id);
    /// Removes some of the work that was finished before then, and says how much.
    std::size_t remove_expired(std::int64_t before_ms);

private:
    std::string statement_for(const Filter& filter);

    Database& database_;
};

}  // namespace judge::service
