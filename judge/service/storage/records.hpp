// What the database keeps of submissions, their jobs and their results.
#pragma once

#include <array>

#include "model/program_run.hpp"

namespace judge::service {

/// Milliseconds since 1970.
std::int64_t now_ms();

/// Every kind shares the queue, and is stored as a submission is.
enum class Kind {
    submission,
    /// A program on an input of the client's.
    run,
    /// A program on a problem's samples.
    samples,
    judge0,
    /// Prepares a problem, to learn its generated samples and its derived time limit.
    description
};
inline constexpr std::array kind_names{"submission", "run", "samples", "judge0", "description"};

inline std::string kind_name(Kind kind) {
    return kind_names.at(static_cast<std::size_t>(kind));
}
/// Throws a JudgeError for any other name.
Kind kind_named(const std::string& name);

struct CallbackAddress {
    std::string url;
    std::string origin;
};

struct NewSubmission {
    std::string problem;
    std::string language;
    std::string author;
    std::string source;
    std::string idempotency_key;
    /// Its function tests, if it names no problem.
    std::string tests;
    Kind kind = Kind::submission;
    /// What came with the source, as JSON. Empty if nothing did.
    std::string details;
    std::optional<CallbackAddress> callback;
    /// If empty, one is made up.
    std::string id;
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
    /// These are set while a result stands.
    std::string verdict;
    std::optional<double> score;
    std::optional<double> max_score;
    std::optional<double> time_ms;
    std::optional<double> memory_kib;
    /// Empty unless function tests came with it.
    std::string tests_hash;
    Kind kind = Kind::submission;
    /// It is unfinished, and has had a result before.
    bool is_rejudging = false;
    /// The generation whose result stands. This and the two times are 0 if there is none.
    std::int64_t shown = 0;
    std::int64_t started_at = 0;
    std::int64_t graded_at = 0;
    std::int64_t attempts = 0;

    bool is_done() const { return status == "done"; }
};

struct StoredResult {
    std::int64_t generation = 0;
    std::int64_t graded_at = 0;
    std::string problem_hash;
    std::string document;
};

/// One grading of a submission.
struct JobId {
    std::string submission;
    std::int64_t generation = 0;
};

struct JobResult {
    Status status = Status::je;
    /// JSON, whose shape depends on the job's kind.
    std::string document;
    double time_ms = 0;
    std::int64_t memory_kib = 0;
    std::optional<double> score;
    std::optional<double> max_score;
    std::string problem_hash;
    /// For the log, if it is a judge error.
    std::string message;
    /// The one that it was graded as. It is not stored.
    std::string language;
};

JobResult result_of(const Verdict& verdict);
JobResult result_of(const ProgramRun& run);

}  // namespace judge::service
