// One server's work queue on NATS JetStream: a stream, with a consumer for each language so that a
// worker can take only those that it has. nats.h stays in jetstream.cpp.
#pragma once

#include <memory>

#include "base/units.hpp"

namespace judge::service {

/// A job that is not heard of for this long goes to another worker.
constexpr Duration redelivery_time = std::chrono::seconds(12);

/// The addresses in what was given as `--queue`, where commas may part them. Throws an InputError
/// unless all are `nats://` or all are `tls://`.
Strings queue_addresses(const Strings& given);

/// A message in a worker's hands. None of its calls throws: JetStream makes up for a lost one.
class Delivery {
public:
    struct Message;
    explicit Delivery(std::shared_ptr<Message> message) : message_(std::move(message)) {}

    std::string text() const;
    /// Counting this one.
    std::uint64_t count() const;
    void keep_alive() const;
    void acknowledge() const;
    void give_back(Duration delay) const;

private:
    std::shared_ptr<Message> message_;
};

/// Safe across threads. Once connected, it reconnects by itself. Every failure is a JudgeError.
class JetStream {
public:
    /// `name` is the server's. Credentials come from the addresses or from the environment.
    JetStream(const Strings& addresses, std::string name);

    /// Makes the stream and the consumers, unless they are there.
    void set_up(const Strings& languages) const;
    /// A second message with this `id`, within two minutes, is dropped.
    void publish(const std::string& language, const std::string& text, const std::string& id) const;
    /// Those that wait, and those in a worker's hands.
    std::uint64_t jobs_in(const std::string& language) const;
    /// It has given up reconnecting, and must be replaced.
    bool is_closed() const;

    class Subscription {
    public:
        Subscription(const JetStream& queue, const std::string& language);
        /// For one thread at a time.
        std::optional<Delivery> fetch(Duration patience) const;

    private:
        struct Handle;
        std::shared_ptr<Handle> handle_;
    };

private:
    struct Link;
    std::string stream() const { return "judge-" + name_; }
    std::string subject(const std::string& language) const {
        return "judge." + name_ + "." + language;
    }

    std::string name_;
    std::shared_ptr<Link> link_;
};

}  // namespace judge::service
