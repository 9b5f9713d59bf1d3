#include "service/queue/publisher.hpp"

#include <algorithm>

#include "base/stop_signal.hpp"
#include "service/outage.hpp"
#include "service/queue/job_names.hpp"

namespace judge::service {
namespace {

// NATS drops a second message with one id. A description's job has the name of the one before it.
std::string message_id(const QueuedJob& one) {
    return join({job_name(one.job), std::to_string(one.number()), std::to_string(one.losses)}, "-");
}

}  // namespace

std::vector<QueuedJob> jobs_to_publish(const std::vector<QueuedJob>& first,
                                       const std::vector<WorkerReport>& workers) {
    // Workers that have the same languages share their next jobs: one for each slot, and a spare.
    std::map<Strings, std::size_t> wanted;
    for (const WorkerReport& worker : workers)
        wanted.try_emplace(worker.working_languages(), 1).first->second += worker.slots;
    std::vector<QueuedJob> chosen;
    for (const QueuedJob& job : first) {
        const auto takes_it = [&job](const auto& group) { return has(group.first, job.language); };
        // A worker may be there that has not reported.
        if (std::ranges::none_of(wanted, takes_it)) wanted[{job.language}] = 1;
        bool is_next = false;
        for (auto& group : wanted) {
            if (group.second == 0 || !takes_it(group)) continue;
            --group.second;
            is_next = true;
        }
        if (is_next && !job.is_published) chosen.push_back(job);
    }
    return chosen;
}

Publisher::Publisher(Strings addresses, Strings languages, JobQueue& job_queue, Stores& stores,
                     Workers& workers)
    : addresses_(std::move(addresses)),
      languages_(std::move(languages)),
      job_queue_(job_queue),
      stores_(stores),
      workers_(workers) {}

void Publisher::publish_next(const JetStream& queue) {
    const std::vector<WorkerReport> workers = workers_.live();
    QueueView view{.with_paused = true, .without_redelivered = true};
    Strings preparing;
    for (const WorkerReport& worker : workers) {
        view.of_each_language += worker.slots;
        append(preparing, worker.preparing);
    }
    const auto publish = [&] {
        const auto jobs = jobs_to_publish(stores_.jobs.first_queued(view), workers);
        for (const QueuedJob& one : jobs)
            queue.publish(one.language, job_name(one.job), message_id(one));
        if (!jobs.empty()) stores_.jobs.mark_published(jobs);
    };
    publish();
    // A worker that is preparing a problem passes over its jobs, and takes those behind them.
    view.except_problems = preparing;
    if (!preparing.empty()) publish();
}

// A job is acknowledged only after its result is stored, and only this thread publishes. So one
// that is unfinished after its queue was seen empty is lost.
void Publisher::look_for_losses(const JetStream& queue) {
    Strings languages = stores_.jobs.awaited_languages();
    if (languages.empty()) languages = {languages_.front()};  // To learn whether NATS is up.
    for (const std::string& language : languages) {
        if (!has(languages_, language) || queue.jobs_in(language) > 0) continue;
        if (const std::size_t count = stores_.jobs.mark_lost(language); count > 0)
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
                queue.emplace(addresses_, stores_.submissions.instance_name());
            if (!is_up_) queue->set_up(languages_);
            if (!is_up_ || since(looked_at) > 2s) {
                look_for_losses(*queue);
                looked_at = Clock::now();
            }
            publish_next(*queue);
            is_up_ = true;
            outage.end();
            job_queue_.changes().await(seen);
        } catch (const JudgeError& error) {
            is_up_ = false;
            outage.report(error.what());
            stop_requested(500ms);
        }
    }
}

}  // namespace judge::service
