#include "service/queue/job_queue.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/stop_signal.hpp"
#include "model/json.hpp"

namespace judge::service {
namespace {

JobResult judge_error(const JobId& id, Kind kind, const std::string& problem,
                      const std::string& language, const Message& reason) {
    Verdict verdict{.problem = escape_line(problem),
                    .submission = id.submission,
                    .language = language,
                    .message = reason,
                    .limits = {.time = {}, .memory_bytes = 0, .output_bytes = 0},
                    .isolation = {"none", "sampled"}};
    JobResult result = result_of(verdict);
    if (kind != Kind::run && kind != Kind::judge0) return result;
    // These are passed on to whoever wrote the program.
    verdict.message = for_anyone(reason.anyone);
    verdict.tests.emplace_back();
    result.document = to_json(ProgramRun{verdict});
    return result;
}

Message as_stored(const Message& reason) {
    return reason.map([](const std::string& text) { return escape_text(shorten(text, 8 * kib)); });
}

void require_running_server() {
    if (stop_requested())
        throw Denied(Denied::Reason::stopping, "the server is stopping. Send it again soon.");
}

}  // namespace

void retry(const std::function<void()>& write) {
    while (true) {
        try {
            return write();
        } catch (const StorageError& error) {
            log::error(error.what());
            if (stop_requested(std::chrono::seconds(2))) return;
        }
    }
}

JobQueue::JobQueue(Stores& stores, std::size_t most_queued)
    : stores_(stores), most_queued_(most_queued), present_turn_(stores.jobs.present_turn()) {}

void JobQueue::require_room(const std::string& author, std::size_t count) {
    require_running_server();
    const Counts counts = stores_.submissions.counts();
    const std::size_t queued = counts.of("queued") - counts.rejudging("queued");
    if (queued + count > most_queued_) {
        throw Denied(Denied::Reason::queue_full, "the queue is at its limit of " +
                                                     std::to_string(most_queued_) +
                                                     ". Send it again soon.");
    }
    // An author leaves a fifth of the room that the others have left. No name may stand for many.
    const std::size_t allowed = 4 * (most_queued_ - queued - count);
    if (author.empty() || queued + counts.of("running") <= allowed ||
        stores_.jobs.unfinished_of(author) <= allowed)
        return;
    throw Denied(Denied::Reason::queue_full,
                 "this author has too large a share of the queue. Send it again soon.");
}

bool JobQueue::is_same(const Summary& earlier, const NewSubmission& submission) {
    return earlier.kind == submission.kind && earlier.problem == submission.problem &&
           earlier.language == submission.language && earlier.author == submission.author &&
           earlier.source_hash == sha256(submission.source) &&
           earlier.tests_hash == (submission.tests.empty() ? "" : sha256(submission.tests)) &&
           stores_.submissions.details_of(earlier.number) == submission.details;
}

std::string JobQueue::submit(const NewSubmission& submission) {
    const std::lock_guard turn(admitting_);
    if (!submission.id.empty() && stores_.submissions.find(submission.id)) return submission.id;
    if (const auto earlier = stores_.submissions.find_by_key(submission.idempotency_key)) {
        if (is_same(*earlier, submission)) return earlier->id;
        throw Denied(Denied::Reason::conflict,
                     "this Idempotency-Key was used for another submission. Give each its own.");
    }
    require_room(submission.author, 1);
    std::string id = stores_.submissions.add({&submission, 1}, present_turn_).front();
    changes_.raise();
    return id;
}

Strings JobQueue::submit_all(std::span<const NewSubmission> submissions) {
    if (submissions.empty()) return {};
    const std::lock_guard turn(admitting_);
    require_room(submissions.front().author, submissions.size());
    Strings ids = stores_.submissions.add(submissions, present_turn_);
    changes_.raise();
    return ids;
}

void JobQueue::rejudge(const Summary& submission) {
    require_running_server();
    stores_.jobs.rejudge(std::array{submission.number}, OldResult::withdrawn);
    changes_.raise();
}

std::size_t JobQueue::rejudge_all(const Filter& filter, const ProblemChoice& takes) {
    require_running_server();
    std::vector<std::int64_t> numbers = stores_.submissions.numbers_of(filter, takes);
    std::ranges::reverse(numbers);
    try {
        stores_.jobs.rejudge(numbers, OldResult::stands);
    } catch (const StorageError& error) {
        throw JudgeError(error.what() + std::string(". Only some may have been queued."));
    }
    changes_.raise();
    return numbers.size();
}

void JobQueue::cancel(const Summary& submission) {
    if (submission.is_rejudging) {
        stores_.jobs.cancel_rejudging(std::array{submission.number});
        return wake_watchers(submission.id);
    }
    const JobId id{submission.id, submission.generation};
    // Not through `finish`, whose log and count of judge errors would raise alarms.
    const JobResult result =
        judge_error(id, submission.kind, submission.problem, submission.language,
                    for_anyone("the grading was cancelled"));
    if (const auto finished = stores_.jobs.finish(id, result, Durability::on_the_disk))
        announce(id, *finished);
}

std::size_t JobQueue::cancel_rejudgings() {
    const Strings ids = stores_.jobs.cancel_rejudging(stores_.jobs.being_rejudged());
    for (const std::string& id : ids) wake_watchers(id);
    return ids.size();
}

void JobQueue::remove(const std::string& id) {
    stores_.submissions.remove(id);
    wake_watchers(id);
}

std::shared_ptr<void> JobQueue::watch(const std::string& id, const std::function<void()>& wake) {
    std::unique_lock lock(mutex_);
    const auto watcher = watchers_.emplace(id, wake);
    lock.unlock();
    const std::shared_ptr<void> subscription(this, [this, watcher](void* /*queue*/) {
        const std::lock_guard erasing(mutex_);
        watchers_.erase(watcher);
    });
    try {
        // A result may have come before anyone was listening.
        const auto summary = stores_.submissions.find(id);
        if (!summary || summary->is_done()) wake();
    } catch (const StorageError&) {
        wake();  // The reply will meet the same failure, and say so.
    }
    return subscription;
}

void JobQueue::wake_watchers(const std::string& id) {
    const std::lock_guard lock(mutex_);
    for (auto [watcher, end] = watchers_.equal_range(id); watcher != end; ++watcher)
        watcher->second();
}

std::optional<StartedJob> JobQueue::mark_started(const JobId& id) {
    auto started = stores_.jobs.start(id);
    // A job from far back can start early, if those before it must wait. That skips no turns.
    if (started && started->turn > 0) present_turn_ = std::min(started->turn, present_turn_ + 1);
    return started;
}

void JobQueue::give_up(const JobId& id, const StartedJob& job, const Message& reason) {
    const Message tries = for_anyone("grading failed " + std::to_string(most_attempts) + " times");
    finish(id, judge_error(id, job.kind, job.problem, job.language, joined(tries, ": ", reason)),
           Durability::on_the_disk);
}

std::optional<Job> JobQueue::go_on_with(const JobId& id, const std::optional<StartedJob>& started) {
    if (!started) return std::nullopt;
    if (started->attempts <= most_attempts) return Job{id, *started};
    give_up(id, *started,
            started->last_failure.empty() ? for_anyone("each worker that took it was lost")
                                          : for_jury(started->last_failure));
    return std::nullopt;
}

std::optional<Job> JobQueue::start(const JobId& id) {
    std::unique_lock turn(choosing_);
    const auto started = mark_started(id);
    turn.unlock();
    changes_.raise();
    return go_on_with(id, started);
}

std::optional<Job> JobQueue::start_next(const Strings& except_problems,
                                        const Strings& except_languages) {
    while (true) {
        std::unique_lock turn(choosing_);
        const auto first = stores_.jobs.first_queued({.except_problems = except_problems});
        const auto next = std::ranges::find_if(
            first, [&](const QueuedJob& one) { return !has(except_languages, one.language); });
        if (next == first.end()) return std::nullopt;
        const auto started = mark_started(next->job);
        turn.unlock();
        // Nobody else will take up a job that is marked as running.
        std::optional<Job> job;
        retry([&] { job = go_on_with(next->job, started); });
        if (job) return job;
    }
}

bool JobQueue::is_wanted(const JobId& id) {
    const auto summary = stores_.submissions.find(id.submission);
    return summary && summary->generation == id.generation && !summary->is_done();
}

void JobQueue::finish(const JobId& id, const JobResult& result, Durability durability) {
    const auto finished = stores_.jobs.finish(id, result, durability);
    if (!finished) return;
    const std::string news = id.submission + ": " + name_of(result.status);
    result.status == Status::je ? log::error(news + ": " + result.message) : log::debug(news);
    if (finished->kind == Kind::submission) {
        const std::lock_guard lock(mutex_);
        ++verdict_counts_[result.status];
    }
    announce(id, *finished);
}

void JobQueue::announce(const JobId& id, const FinishedJob& finished) {
    wake_watchers(id.submission);
    if (finished.has_callback) callbacks_due_.raise();
}

void JobQueue::fail(const JobId& id, const Message& reason) {
    const Message kept = as_stored(reason);
    const auto job = stores_.jobs.put_back(id, kept.jury);
    if (!job) return;
    log::warning(id.submission + " could not be graded this time: " + reason.jury);
    if (job->attempts >= most_attempts) give_up(id, *job, kept);
}

void JobQueue::put_off(const JobId& id, const Message& reason) {
    log::debug(id.submission + " waits for the host: " + reason.jury);
    stores_.jobs.put_off(id, as_stored(reason).jury);
}

std::map<Status, std::size_t> JobQueue::verdict_counts() {
    const std::lock_guard lock(mutex_);
    return verdict_counts_;
}

}  // namespace judge::service
