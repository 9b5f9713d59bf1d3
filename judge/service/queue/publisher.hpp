// Copies jobs from the database to NATS. The database is the truth: a job stays there until it has
// a result, and is published again if NATS turns out to have lost it.
#pragma once

#include <atomic>

#include "service/queue/jetstream.hpp"
#include "service/queue/job_queue.hpp"

namespace judge::service {

class Publisher {
public:
    Publisher(std::string address, Strings languages, JobQueue& job_queue,
              SubmissionStore& submission_store);

    /// Returns once a stop is requested.
    void run();
    bool is_up() const { return is_up_; }

private:
    bool publish_some(const JetStream& queue);
    void look_for_losses(const JetStream& queue);

    std::string address_;
    Strings languages_;
    JobQueue& job_queue_;
    SubmissionStore& submission_store_;
    std::atomic<bool> is_up_ = false;
};

}  // namespace judge::service
