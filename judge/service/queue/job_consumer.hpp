// A worker's end of the queue. It asks for jobs only while a grading thread is idle, and tells
// JetStream that those in hand are still alive.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <thread>

#include "service/outage.hpp"
#include "service/queue/jetstream.hpp"

namespace judge::service {

/// Safe across threads.
class JobConsumer {
public:
    /// Asks for no job in a language while `is_paused` says so.
    JobConsumer(Strings addresses, std::string queue_name, const Strings& languages,
                std::function<bool(const std::string&)> is_paused);
    JobConsumer(const JobConsumer&) = delete;
    JobConsumer& operator=(const JobConsumer&) = delete;
    ~JobConsumer();

    /// Waits a moment for a job. If one comes, `handle` gets its text and says whether it is
    /// settled; if not, JetStream delivers it again.
    void handle_next(const std::function<bool(const std::string&)>& handle);

private:
    struct Waiting {
        Delivery delivery;
        Clock::time_point since;
    };

    JetStream connection();
    void pull(const std::string& language, const std::stop_token& stop);
    void send_heartbeats(const std::stop_token& stop);

    Strings addresses_;
    std::string queue_name_;
    std::function<bool(const std::string&)> is_paused_;
    Outage outage_{"NATS"};
    std::mutex connecting_;
    std::optional<JetStream> queue_;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::size_t idle_ = 0;
    std::deque<Waiting> waiting_;
    std::list<Delivery> in_hand_;
    std::vector<std::jthread> threads_;
};

}  // namespace judge::service
