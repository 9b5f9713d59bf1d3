#include "service/storage/job_store.hpp"

#include <algorithm>

namespace judge::service {
namespace {

std::optional<StartedJob> job_from(const SqlRows& rows) {
    if (rows.empty()) return std::nullopt;
    const SqlRow& row = rows.front();
    return StartedJob{row.text(0),    row.text(1),   row.text(2), row.integer(3),
                      row.integer(4), row.text(5),   row.text(6), kind_named(row.text(7)),
                      row.integer(8), row.integer(9)};
}

Strings first_texts(const SqlRows& rows) {
    Strings texts;
    for (const SqlRow& row : rows) texts.push_back(row.text(0));
    return texts;
}

SqlValue sql_flag(bool value) {
    return std::int64_t{value ? 1 : 0};
}

}  // namespace

Strings JobStore::queued_languages() {
    return first_texts(database_.read("queued_languages"));
}

std::vector<QueuedJob> JobStore::first_queued(const QueueView& view) {
    // No id holds a slash.
    const std::string except =
        view.except_problems.empty() ? "" : "/" + join(view.except_problems, "/") + "/";
    std::vector<QueuedJob> jobs;
    for (const std::string& language : queued_languages()) {
        std::size_t wanted = view.of_each_language;
        for (const bool is_rejudging : {false, true}) {
            if (wanted == 0) break;
            for (const SqlRow& row : database_.read(
                     "first_queued", {language, except, view.with_paused ? INT64_MAX : now_ms(),
                                      sql_flag(view.without_redelivered),
                                      static_cast<std::int64_t>(wanted), sql_flag(is_rejudging)})) {
                jobs.push_back({{row.text(0), row.integer(1)},
                                language,
                                {row.integer(2), row.integer(3), row.integer(4)},
                                row.integer(5) != 0,
                                row.integer(6)});
                --wanted;
            }
        }
    }
    std::ranges::sort(jobs, {}, &QueuedJob::place);
    return jobs;
}

std::vector<std::int64_t> JobStore::running(std::size_t most) {
    std::vector<std::int64_t> numbers;
    for (const SqlRow& row : database_.read("running", {static_cast<std::int64_t>(most)}))
        numbers.push_back(row.integer(0));
    return numbers;
}

std::int64_t JobStore::present_turn() {
    return database_.read("first_turn").at(0).integer(0);
}

std::size_t JobStore::unfinished_of(const std::string& author) {
    return static_cast<std::size_t>(database_.read("count_of_author", {author}).at(0).integer(0));
}

std::optional<std::int64_t> JobStore::oldest_queued_at() {
    const SqlRow row = database_.read("oldest_queued").at(0);
    return row.real(0) ? std::optional(row.integer(0)) : std::nullopt;
}

void JobStore::rejudge(std::span<const std::int64_t> numbers, OldResult old_result) {
    // A single rejudging need not wait for a whole contest's.
    const std::int64_t turn = numbers.size() == 1 ? 0 : 1;
    database_.write_each(numbers.size(), [&](Sqlite& sql, std::size_t index) {
        sql.run("rejudge",
                {numbers[index], now_ms(), turn, sql_flag(old_result == OldResult::stands)});
    });
}

Strings JobStore::cancel_rejudging(std::span<const std::int64_t> numbers) {
    Strings ids;
    database_.write_each(numbers.size(), [&](Sqlite& sql, std::size_t index) {
        append(ids, first_texts(sql.run("cancel_rejudging", {numbers[index]})));
    });
    return ids;
}

std::vector<std::int64_t> JobStore::being_rejudged() {
    std::vector<std::int64_t> numbers;
    database_.search([&numbers](Sqlite& sql) {
        sql.for_each("being_rejudged", {},
                     [&](const SqlRow& row) { numbers.push_back(row.integer(0)); });
    });
    return numbers;
}

std::optional<StartedJob> JobStore::start(const JobId& job) {
    return job_from(database_.write_one("start", {job.submission, job.generation, now_ms()}));
}

std::optional<FinishedJob> JobStore::finish(const JobId& job, const JobResult& result,
                                            Durability durability) {
    std::optional<FinishedJob> finished;
    const std::string verdict = name_of(result.status);
    database_.write(durability, [&](Sqlite& sql) {
        const SqlRows rows = sql.run("finish", {job.submission, job.generation, verdict});
        if (rows.empty()) return;
        const std::int64_t number = rows.front().integer(0);
        sql.run("add_result", {number, job.generation, now_ms(), result.problem_hash, verdict,
                               or_null(result.score), or_null(result.max_score), result.time_ms,
                               result.memory_kib, result.document});
        finished = {kind_named(rows.front().text(1)),
                    !sql.run("schedule_callback", {number, job.generation, now_ms()}).empty()};
    });
    return finished;
}

std::optional<StartedJob> JobStore::put_back(const JobId& job, const std::string& failure) {
    return job_from(
        database_.write_one("fail", {job.submission, job.generation, failure, now_ms()}));
}

void JobStore::put_off(const JobId& job, const std::string& failure) {
    database_.write_one("put_off", {job.submission, job.generation, failure, now_ms()});
}

void JobStore::requeue_running(bool keeps_published) {
    database_.write_one(keeps_published ? "requeue_unpublished" : "requeue_running");
}

void JobStore::mark_published(const std::vector<QueuedJob>& jobs) {
    database_.write(Durability::in_the_kernel, [&jobs](Sqlite& sql) {
        for (const QueuedJob& one : jobs)
            sql.run("mark_published", {one.job.submission, one.job.generation});
    });
}

Strings JobStore::awaited_languages() {
    return first_texts(database_.read("awaited_languages"));
}

std::size_t JobStore::mark_lost(const std::string& language) {
    return database_.write_one("mark_lost", {language}).size();
}

}  // namespace judge::service
