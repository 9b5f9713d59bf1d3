// Copies jobs from the database to NATS. The database is the truth: a job stays there until it has
// a result, and is published again if NATS turns out to have lost it.
//
// NATS delivers in the order of publishing. So that a later job can still go first, it is given
// only the few that the workers will take next.
#pragma once

#include <atomic>

#include "service/queue/jetstream.hpp"
#include "service/queue/job_queue.hpp"
#include "service/queue/workers.hpp"

namespace judge::service {

/// Of the queue's first jobs, in order, those that these workers will take next and NATS lacks.
std::vector<QueuedJob> jobs_to_publish(const std::vector<QueuedJob>& first,
                                       const std::vector<WorkerReport>& workers);

class Publisher {
public:
    Publisher(Strings addresses, Strings languages, JobQueue& job_queue, Stores& stores,
              Workers& workers);

    /// Returns once a stop is requested.
    void run();
    bool is_up() const { return is_up_; }

private:
    void publish_next(const JetStream& queue);
    void look_for_losses(const JetStream& queue);

    Strings addresses_;
    Strings languages_;
    JobQueue& job_queue_;
    Stores& stores_;
    Workers& workers_;
    std::atomic<bool> is_up_ = false;
};

}  // namespace judge::service
