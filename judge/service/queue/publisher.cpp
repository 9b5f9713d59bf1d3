#include "service/queue/publisher.hpp"

#include "base/stop_signal.hpp"
#include "service/outage.hpp"
#include "service/queue/job_names.hpp"

namespace judge::service {

Publisher::Publisher(std::string address, Strings languages, JobQueue& job_queue,
                     SubmissionStore& submission_store)
    : address_(std::move(address)),
      languages_(std::move(languages)),
      job_queue_(job_queue),
      submission_store_(submission_store) {}

bool Publisher::publish_some(const JetStream& queue) {
    const std::vector<UnpublishedJob> jobs = submission_store_.unpublished();
    if (jobs.empty()) return false;
    for (const UnpublishedJob& one : jobs)
        queue.publish(one.language, job_name(one.job),
                      job_name(one.job) + "-" + std::to_string(one.losses));
    submission_store_.mark_published(jobs);
    return true;
}

// A job is acknowledged only after its result is stored, and only this thread publishes. So one
// that is unfinished after its queue was seen empty is lost.
void Publisher::look_for_losses(const JetStream& queue) {
    Strings languages = submission_store_.awaited_languages();
    if (languages.empty()) languages = {languages_.front()};  // To learn whether NATS is up.
    for (const std::string& language : languages) {
        if (!has(languages_, language) || queue.jobs_in(language) > 0) continue;
        if (const std::size_t count = submission_store_.mark_lost(language); count > 0)
            log::warning("NATS has lost " + std::to_string(count) + " of the " + language +
                         " jobs; publishing them again");
    }
}

void Publisher::run() {
    using namespace std::chrono_literals;
    Outage outage("NATS");
    std::optional<JetStream> queue;
    Clock::time_point looked_at;
    for (std::uint64_t seen = 0; !stop_requested();) {
        try {
            if (!queue || queue->is_closed())
                queue.emplace(address_, submission_store_.instance_name());
            if (!is_up_) queue->set_up(languages_);
            if (!is_up_ || since(looked_at) > 2s) {
                look_for_losses(*queue);
                looked_at = Clock::now();
            }
            const bool published = publish_some(*queue);
            is_up_ = true;
            outage.end();
            if (!published) job_queue_.await_jobs(seen);
        } catch (const JudgeError& error) {
            is_up_ = false;
            outage.report(error.what());
            stop_requested(500ms);
        }
    }
}

}  // namespace judge::service
