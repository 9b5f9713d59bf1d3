#include "service/storage/submission_store.hpp"

#include "base/hash.hpp"
#include "base/temp_folder.hpp"

namespace judge::service {
namespace {

std::optional<Summary> summary_from(const SqlRows& rows) {
    if (rows.empty()) return std::nullopt;
    const SqlRow& row = rows.front();
    return Summary{row.text(0),          row.text(1),     row.text(2),     row.text(3),
                   row.text(4),          row.text(5),     row.integer(6),  row.integer(7),
                   row.integer(8),       row.text(9),     row.real(10),    row.real(11),
                   row.real(12),         row.real(13),    row.text(15),    kind_named(row.text(16)),
                   row.integer(17) != 0, row.integer(18), row.integer(19), row.integer(20),
                   row.integer(21)};
}

std::string like_pattern(std::string text) {
    for (const std::string special : {"\\", "%", "_"})
        text = replace_all(text, special, "\\" + special);
    return "%" + text + "%";
}

SqlValues arguments_of(const Filter& filter) {
    return {filter.before,
            or_null(filter.problem),
            or_null(filter.author),
            or_null(filter.language),
            or_null(filter.status),
            or_null(filter.verdict),
            or_null(filter.id),
            kind_name(filter.kind),
            filter.text ? SqlValue(like_pattern(*filter.text)) : SqlValue(),
            filter.count,
            filter.skipped};
}

SqlValue unless_empty(const std::string& text) {
    return text.empty() ? SqlValue() : text;
}

std::string add_one(Sqlite& sql, const NewSubmission& submission, std::int64_t present_turn) {
    std::string id = submission.id.empty() ? sha256(random_name()).substr(0, 16) : submission.id;
    const std::string hash = sha256(submission.source);
    const SqlValue tests = submission.tests.empty() ? SqlValue() : sha256(submission.tests);
    sql.run("add_source", {hash, submission.source});
    if (!submission.tests.empty()) sql.run("add_source", {tests, submission.tests});
    const SqlRows added =
        sql.run("add", {id, submission.problem, submission.language, submission.author, hash,
                        unless_empty(submission.idempotency_key), now_ms(), tests,
                        kind_name(submission.kind), present_turn});
    const std::int64_t number = added.at(0).integer(0);
    if (!submission.details.empty()) sql.run("add_details", {number, submission.details});
    if (const auto& callback = submission.callback)
        sql.run("add_callback", {number, callback->url, callback->origin});
    return id;
}

}  // namespace

std::size_t Counts::of(const std::string& status, std::optional<Kind> kind) const {
    std::int64_t count = 0;
    for (const SqlRow& row : rows_) {
        if ((status.empty() || row.text(1) == status) && (!kind || row.text(0) == kind_name(*kind)))
            count += row.integer(3);
    }
    return static_cast<std::size_t>(count);
}

std::size_t Counts::rejudging(const std::string& status) const {
    SqlRows rows = rows_;
    std::erase_if(rows, [](const SqlRow& row) { return row.integer(2) == 0; });
    return Counts(std::move(rows)).of(status);
}

std::string SubmissionStore::instance_name() {
    return database_.read("instance").at(0).text(0);
}

std::int64_t SubmissionStore::size_in_bytes() {
    return database_.read("size").at(0).integer(0);
}

std::optional<Summary> SubmissionStore::find(const std::string& id) {
    return summary_from(database_.read("by_id", {id}));
}

std::optional<Summary> SubmissionStore::find_by_key(const std::string& idempotency_key) {
    if (idempotency_key.empty()) return std::nullopt;
    return summary_from(database_.read("by_key", {idempotency_key}));
}

std::optional<Summary> SubmissionStore::find_by_number(std::int64_t number) {
    return summary_from(database_.read("by_number", {number}));
}

std::string SubmissionStore::statement_for(const Filter& filter) {
    constexpr std::size_t most_to_sort = 20'000;
    if (filter.id) return "filter_by_id";
    if (filter.status && counts().of(*filter.status) <= most_to_sort) return "filter_by_status";
    return filter.author ? "filter_by_author" : "filter_all";
}

std::vector<Summary> SubmissionStore::list(const Filter& filter) {
    const std::string statement = statement_for(filter);
    std::vector<Summary> summaries;
    database_.search([&](Sqlite& sql) {
        for (const SqlRow& row : sql.run(statement, arguments_of(filter)))
            summaries.push_back(summary_from(sql.run("by_number", {row.integer(0)})).value());
    });
    return summaries;
}

std::vector<std::int64_t> SubmissionStore::numbers_of(const Filter& filter,
                                                      const ProblemChoice& takes) {
    const std::string statement = statement_for(filter);
    std::vector<std::int64_t> numbers;
    database_.search([&](Sqlite& sql) {
        sql.for_each(statement, arguments_of(filter), [&](const SqlRow& row) {
            if (takes(row.text(1))) numbers.push_back(row.integer(0));
        });
    });
    return numbers;
}

std::vector<StoredResult> SubmissionStore::results_of(const Summary& submission) {
    std::vector<StoredResult> results;
    for (const SqlRow& row : database_.read("results", {submission.number}))
        results.push_back({row.integer(0), row.integer(1), row.text(2), row.text(3)});
    return results;
}

std::string SubmissionStore::shown_result_of(const Summary& submission) {
    if (submission.shown == 0) return "";
    for (StoredResult& result : results_of(submission)) {
        if (result.generation == submission.shown) return std::move(result.document);
    }
    return "";
}

std::optional<std::string> SubmissionStore::source(const std::string& hash) {
    const SqlRows rows = hash.empty() ? SqlRows() : database_.read("source", {hash});
    return rows.empty() ? std::nullopt : std::optional(rows.front().text(0));
}

std::string SubmissionStore::details_of(std::int64_t number) {
    const SqlRows rows = database_.read("details", {number});
    return rows.empty() ? "" : rows.front().text(0);
}

Counts SubmissionStore::counts() {
    return Counts(database_.read("counts"));
}

std::vector<Judge0Count> SubmissionStore::judge0_counts(std::int64_t since_ms) {
    std::vector<Judge0Count> counts;
    database_.search([&](Sqlite& sql) {
        for (const SqlRow& row : sql.run("judge0_counts", {since_ms / 1000}))
            counts.push_back({row.integer(0), row.integer(1), row.text(2), row.integer(3)});
    });
    return counts;
}

Strings SubmissionStore::add(std::span<const NewSubmission> submissions,
                             std::int64_t present_turn) {
    Strings ids;
    database_.write(Durability::on_the_disk, [&](Sqlite& sql) {
        for (const NewSubmission& one : submissions) ids.push_back(add_one(sql, one, present_turn));
    });
    return ids;
}

void SubmissionStore::remove(const std::string& id) {
    database_.write_one("remove", {id}, Durability::on_the_disk);
}

std::size_t SubmissionStore::remove_expired(std::int64_t before_ms) {
    SqlRows rows;
    database_.search([&](Sqlite& sql) { rows = sql.run("expired", {before_ms}); });
    if (rows.empty()) return 0;
    database_.write(Durability::in_the_kernel, [&](Sqlite& sql) {
        for (const SqlRow& row : rows) sql.run("remove_expired", {row.text(0), before_ms});
    });
    return rows.size();
}

}  // namespace judge::service
