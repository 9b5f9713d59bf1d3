#include "service/queue/job_consumer.hpp"

#include "base/error.hpp"

namespace judge::service {

using namespace std::chrono_literals;

JobConsumer::JobConsumer(Strings addresses, std::string queue_name, const Strings& languages,
                         std::function<bool(const std::string&)> is_paused)
    : addresses_(std::move(addresses)),
      queue_name_(std::move(queue_name)),
      is_paused_(std::move(is_paused)) {
    for (const std::string& language : languages)
        threads_.emplace_back(
            [this, language](const std::stop_token& stop) { pull(language, stop); });
    threads_.emplace_back([this](const std::stop_token& stop) { send_heartbeats(stop); });
}

JobConsumer::~JobConsumer() {
    for (std::jthread& thread : threads_) thread.request_stop();
    threads_.clear();
    for (const Waiting& waiting : waiting_) waiting.delivery.give_back({});
}

JetStream JobConsumer::connection() {
    const std::lock_guard lock(connecting_);
    if (!queue_ || queue_->is_closed()) queue_.emplace(addresses_, queue_name_);
    return *queue_;
}

void JobConsumer::pull(const std::string& language, const std::stop_token& stop) {
    std::optional<JetStream::Subscription> subscription;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return idle_ > waiting_.size(); }) &&
           !stop.stop_requested()) {
        if (is_paused_(language)) {
            changed_.wait_for(lock, stop, 200ms, [] { return false; });
            continue;
        }
        lock.unlock();
        try {
            if (!subscription) subscription.emplace(connection(), language);
            const auto delivery = subscription->fetch(1s);
            outage_.end();
            lock.lock();
            if (!delivery) continue;
            waiting_.push_back({*delivery, Clock::now()});
            changed_.notify_all();
        } catch (const JudgeError& error) {
            outage_.report(error.what());
            subscription.reset();
            lock.lock();
            changed_.wait_for(lock, stop, 500ms, [] { return false; });
        }
    }
}

// Several languages can answer one idle thread at once. What it cannot start soon goes to others.
void JobConsumer::send_heartbeats(const std::stop_token& stop) {
    std::mutex own;
    std::condition_variable_any never;
    std::unique_lock sleeping(own);
    while (!never.wait_for(sleeping, stop, 1s, [&stop] { return stop.stop_requested(); })) {
        const std::lock_guard lock(mutex_);
        for (const Delivery& delivery : in_hand_) delivery.keep_alive();
        for (; !waiting_.empty() && since(waiting_.front().since) > 1s; waiting_.pop_front())
            waiting_.front().delivery.give_back({});
    }
}

void JobConsumer::handle_next(const std::function<bool(const std::string&)>& handle) {
    std::unique_lock lock(mutex_);
    ++idle_;
    changed_.notify_all();
    const bool has_job = changed_.wait_for(lock, 200ms, [this] { return !waiting_.empty(); });
    --idle_;
    if (!has_job) return;
    const auto delivery = in_hand_.insert(in_hand_.end(), waiting_.front().delivery);
    waiting_.pop_front();
    lock.unlock();

    const bool settled = handle(delivery->text());
    lock.lock();
    if (settled) {
        delivery->acknowledge();
    } else {
        delivery->give_back(500ms * (1U << std::min<std::uint64_t>(delivery->count(), 2)));
    }
    in_hand_.erase(delivery);
}

}  // namespace judge::service
