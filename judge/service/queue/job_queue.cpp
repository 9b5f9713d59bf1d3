#include "service/queue/job_queue.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/log.hpp"
#include "base/stop_signal.hpp"

namespace judge::service {
namespace {

// Well below the most connections, so that waiting leaves room for everything else.
constexpr std::size_t most_waiting = 1500;

Verdict given_up(const JobId& id, const StartedJob& job, const Message& reason) {
    return {.problem = escape_line(job.problem),
            .submission = id.submission,
            .language = job.language,
            .message = joined(
                for_anyone("grading failed " + std::to_string(JobQueue::most_attempts) + " times"),
                ": ", reason),
            .limits = {.time = {}, .memory_bytes = 0, .output_bytes = 0},
            .isolation = {"none", "sampled"}};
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

JobQueue::JobQueue(SubmissionStore& submission_store, std::size_t most_queued)
    : submission_store_(submission_store), most_queued_(most_queued) {}

Summary JobQueue::require(const std::string& id) {
    if (auto summary = submission_store_.find(id)) return *summary;
    throw Denied(Denied::Reason::unknown, "no submission has the id '" + shorten(id, 100) + "'");
}

void JobQueue::require_room() {
    if (stop_requested())
        throw Denied(Denied::Reason::stopping, "the server is stopping. Send it again soon.");
    if (submission_store_.backlog("queued").count < most_queued_) return;
    throw Denied(
        Denied::Reason::queue_full,
        "the queue is at its limit of " + std::to_string(most_queued_) + ". Send it again soon.");
}

void JobQueue::wake_workers() {
    const std::lock_guard lock(mutex_);
    ++jobs_queued_;
    queued_.notify_all();
}

std::string JobQueue::submit(const NewSubmission& submission) {
    const std::lock_guard turn(admitting_);
    if (const auto earlier = submission.idempotency_key.empty()
                                 ? std::nullopt
                                 : submission_store_.find_by_key(submission.idempotency_key)) {
        if (earlier->problem == submission.problem && earlier->language == submission.language &&
            earlier->author == submission.author &&
            earlier->source_hash == sha256(submission.source) &&
            earlier->tests_hash == (submission.tests.empty() ? "" : sha256(submission.tests))) {
            return earlier->id;
        }
        throw Denied(Denied::Reason::conflict,
                     "this Idempotency-Key was used for another submission. Give each its own.");
    }
    require_room();
    std::string id = submission_store_.add(submission);
    wake_workers();
    return id;
}

void JobQueue::rejudge(const std::string& id) {
    const std::lock_guard turn(admitting_);
    if (require(id).status == "queued") return;
    require_room();
    submission_store_.rejudge(id);
    wake_workers();
}

Summary JobQueue::wait_for(const std::string& id, Duration patience,
                           const std::function<bool()>& is_unwanted) {
    Summary summary = require(id);
    std::unique_lock lock(mutex_);
    if (summary.status == "done" || patience <= Duration{} || waiting_ >= most_waiting)
        return summary;
    Waiters& waiters = waiters_[id];
    const std::uint64_t finishes = waiters.finishes;
    // Looked at again under the lock, since a result may have come before anyone was listening.
    if (require(id).status != "done") {
        ++waiters.count;
        ++waiting_;
        const auto is_over = [&] { return released_ || waiters.finishes != finishes; };
        const Clock::time_point end = Clock::now() + patience;
        while (!waiters.finished.wait_until(
            lock, std::min(end, Clock::now() + std::chrono::seconds(1)), is_over)) {
            if (Clock::now() >= end || is_unwanted()) break;
        }
        --waiters.count;
        --waiting_;
    }
    if (waiters.count == 0) waiters_.erase(id);
    lock.unlock();
    return require(id);
}

std::optional<Job> JobQueue::go_on_with(const JobId& id, const std::optional<StartedJob>& started) {
    if (!started) return std::nullopt;
    if (started->attempts > most_attempts) {
        const Message reason = started->last_failure.empty()
                                   ? for_anyone("each worker that took it was lost")
                                   : for_jury(started->last_failure);
        finish(id, given_up(id, *started, reason), "", Durability::on_the_disk);
        return std::nullopt;
    }
    return Job{id, *started};
}

std::optional<Job> JobQueue::start(const JobId& id) {
    return go_on_with(id, submission_store_.start(id));
}

std::optional<Job> JobQueue::start_next(const Strings& except_problems) {
    while (true) {
        std::unique_lock turn(choosing_);
        const auto id = submission_store_.next_queued(except_problems);
        if (!id) return std::nullopt;
        const auto started = submission_store_.start(*id);
        turn.unlock();
        // Nobody else will take up a job that is marked as running.
        std::optional<Job> job;
        retry([&] { job = go_on_with(*id, started); });
        if (job) return job;
    }
}

void JobQueue::finish(const JobId& id, const Verdict& verdict, const std::string& problem_hash,
                      Durability durability) {
    if (!submission_store_.finish(id, verdict, problem_hash, durability)) return;
    const std::string news =
        id.submission + " on " + verdict.problem + ": " + name_of(verdict.status);
    if (verdict.status == Status::je) log::error(news + ": " + verdict.message.jury);
    log::debug(news);
    const std::lock_guard lock(mutex_);
    ++verdict_counts_[verdict.status];
    const auto waiters = waiters_.find(id.submission);
    if (waiters == waiters_.end()) return;
    ++waiters->second.finishes;
    waiters->second.finished.notify_all();
}

void JobQueue::fail(const JobId& id, const Message& reason) {
    log::warning(id.submission + " could not be graded this time: " + reason.jury);
    const Message kept =
        reason.map([](const std::string& text) { return escape_text(shorten(text, 8 * kib)); });
    const auto job = submission_store_.put_back(id, kept.jury);
    if (job && job->attempts >= most_attempts)
        finish(id, given_up(id, *job, kept), "", Durability::on_the_disk);
}

void JobQueue::await_jobs(std::uint64_t& seen) {
    std::unique_lock lock(mutex_);
    queued_.wait_for(lock, std::chrono::milliseconds(200), [&] { return jobs_queued_ != seen; });
    seen = jobs_queued_;
}

void JobQueue::release_waiters() {
    const std::lock_guard lock(mutex_);
    released_ = true;
    for (auto& [id, waiters] : waiters_) waiters.finished.notify_all();
}

std::map<Status, std::size_t> JobQueue::verdict_counts() {
    const std::lock_guard lock(mutex_);
    return verdict_counts_;
}

}  // namespace judge::service
