#include "service/storage/submission_store.hpp"

#include "base/hash.hpp"
#include "base/temp_folder.hpp"
#include "model/json.hpp"

namespace judge::service {
namespace {

template <typename Item>
SqlValue or_null(const std::optional<Item>& item) {
    return item ? SqlValue(*item) : SqlValue();
}

Summary summary_from(const SqlRow& row) {
    return {row.text(0),  row.text(1),    row.text(2),    row.text(3),    row.text(4),
            row.text(5),  row.integer(6), row.integer(7), row.integer(8), row.text(9),
            row.real(10), row.real(11),   row.real(12),   row.real(13),   row.text(15)};
}

std::optional<Summary> summary_from(const std::vector<SqlRow>& rows) {
    return rows.empty() ? std::nullopt : std::optional(summary_from(rows.front()));
}

std::optional<StartedJob> job_from(const std::vector<SqlRow>& rows) {
    if (rows.empty()) return std::nullopt;
    const SqlRow& row = rows.front();
    return StartedJob{row.text(0),    row.text(1), row.text(2), row.integer(3),
                      row.integer(4), row.text(5), row.text(6)};
}

}  // namespace

std::int64_t now_ms() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

std::vector<SqlRow> SubmissionStore::read(const std::string& statement,
                                          const std::vector<SqlValue>& arguments) {
    const std::lock_guard lock(mutex_);
    return database_.sql.run(statement, arguments);
}

void SubmissionStore::write(Durability durability, const std::function<void(Sqlite&)>& changes) {
    const std::lock_guard lock(mutex_);
    Sqlite& sql = database_.sql;
    sql.execute(durability == Durability::on_the_disk ? "PRAGMA synchronous = FULL"
                                                      : "PRAGMA synchronous = NORMAL");
    try {
        sql.execute("BEGIN IMMEDIATE");
        changes(sql);
        sql.execute("COMMIT");
    } catch (...) {
        sql.roll_back();
        throw;
    }
}

std::vector<SqlRow> SubmissionStore::write_one(const std::string& statement,
                                               const std::vector<SqlValue>& arguments) {
    std::vector<SqlRow> rows;
    write(Durability::in_the_kernel, [&](Sqlite& sql) { rows = sql.run(statement, arguments); });
    return rows;
}

std::string SubmissionStore::instance_name() {
    return read("instance").at(0).text(0);
}

std::optional<Summary> SubmissionStore::find(const std::string& id) {
    return summary_from(read("by_id", {id}));
}

std::optional<Summary> SubmissionStore::find_by_key(const std::string& idempotency_key) {
    return summary_from(read("by_key", {idempotency_key}));
}

std::vector<Summary> SubmissionStore::list(const Filter& filter) {
    const char* statement = filter.status.value_or("done") != "done" ? "list_unfinished"
                            : filter.author                          ? "list_by_author"
                                                                     : "list";
    std::vector<Summary> summaries;
    for (const SqlRow& row :
         read(statement, {filter.before, or_null(filter.problem), or_null(filter.author),
                          or_null(filter.language), or_null(filter.status), or_null(filter.verdict),
                          filter.count})) {
        summaries.push_back(summary_from(row));
    }
    return summaries;
}

std::vector<StoredResult> SubmissionStore::results_of(const Summary& submission) {
    std::vector<StoredResult> results;
    for (const SqlRow& row : read("results", {submission.number}))
        results.push_back({row.integer(0), row.integer(1), row.text(2), row.text(3)});
    return results;
}

std::optional<std::string> SubmissionStore::source(const std::string& hash) {
    const std::vector<SqlRow> rows = read("source", {hash});
    return rows.empty() ? std::nullopt : std::optional(rows.front().text(0));
}

Backlog SubmissionStore::backlog(const std::string& status) {
    const SqlRow row = (status == "done" ? read("count_done") : read("count", {status})).at(0);
    return {static_cast<std::size_t>(row.integer(0)), row.integer(1)};
}

std::string SubmissionStore::add(const NewSubmission& submission) {
    std::string id = sha256(random_name()).substr(0, 16);
    const std::string hash = sha256(submission.source);
    const SqlValue key =
        submission.idempotency_key.empty() ? SqlValue() : submission.idempotency_key;
    const SqlValue tests = submission.tests.empty() ? SqlValue() : sha256(submission.tests);
    write(Durability::on_the_disk, [&](Sqlite& sql) {
        sql.run("add_source", {hash, submission.source});
        if (!submission.tests.empty()) sql.run("add_source", {tests, submission.tests});
        sql.run("add", {id, submission.problem, submission.language, submission.author, hash, key,
                        now_ms(), tests});
    });
    return id;
}

void SubmissionStore::rejudge(const std::string& id) {
    write(Durability::on_the_disk, [&id](Sqlite& sql) { sql.run("rejudge", {id, now_ms()}); });
}

std::optional<JobId> SubmissionStore::next_queued(const Strings& except_problems) {
    // No id holds a slash.
    const std::vector<SqlRow> rows =
        read("next_queued", {now_ms(), "/" + join(except_problems, "/") + "/"});
    return rows.empty() ? std::nullopt
                        : std::optional(JobId{rows.front().text(0), rows.front().integer(1)});
}

std::optional<StartedJob> SubmissionStore::start(const JobId& job) {
    return job_from(write_one("start", {job.submission, job.generation}));
}

bool SubmissionStore::finish(const JobId& job, const Verdict& verdict,
                             const std::string& problem_hash, Durability durability) {
    const std::string document = to_json(verdict);
    bool stored = false;
    write(durability, [&](Sqlite& sql) {
        const std::vector<SqlRow> rows = sql.run("finish", {job.submission, job.generation});
        stored = !rows.empty();
        if (!stored) return;
        sql.run("add_result",
                {rows.front().integer(0), job.generation, now_ms(), problem_hash,
                 name_of(verdict.status), or_null(verdict.score), or_null(verdict.max_score),
                 to_milliseconds(verdict.slowest_time()),
                 static_cast<std::int64_t>(verdict.largest_memory_bytes() / kib), document});
    });
    return stored;
}

std::optional<StartedJob> SubmissionStore::put_back(const JobId& job, const std::string& failure) {
    return job_from(write_one("fail", {job.submission, job.generation, failure, now_ms()}));
}

void SubmissionStore::requeue_running() {
    write_one("requeue_running");
}

std::vector<UnpublishedJob> SubmissionStore::unpublished() {
    std::vector<UnpublishedJob> jobs;
    for (const SqlRow& row : read("unpublished"))
        jobs.push_back({{row.text(0), row.integer(1)}, row.text(2), row.integer(3)});
    return jobs;
}

void SubmissionStore::mark_published(const std::vector<UnpublishedJob>& jobs) {
    write(Durability::in_the_kernel, [&jobs](Sqlite& sql) {
        for (const UnpublishedJob& one : jobs)
            sql.run("mark_published", {one.job.submission, one.job.generation});
    });
}

Strings SubmissionStore::awaited_languages() {
    Strings languages;
    for (const SqlRow& row : read("awaited_languages")) languages.push_back(row.text(0));
    return languages;
}

std::size_t SubmissionStore::mark_lost(const std::string& language) {
    return write_one("mark_lost", {language}).size();
}

}  // namespace judge::service
