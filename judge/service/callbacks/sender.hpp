// Sends the callbacks that are due. Each site has threads of its own, so one that hangs delays no
// other.
#pragma once

#include <thread>

#include "service/callbacks/allow_list.hpp"
#include "service/queue/job_queue.hpp"

namespace judge::service {

class CallbackSender {
public:
    using MakeBody = std::function<std::string(const Summary&)>;

    /// Works until it is dropped. Bodies are signed with `token`, unless that is empty.
    CallbackSender(const AllowList& allowed, std::string token, MakeBody make_body, Stores& stores,
                   Signal& due);
    CallbackSender(const CallbackSender&) = delete;
    CallbackSender& operator=(const CallbackSender&) = delete;
    ~CallbackSender();

private:
    void serve_origin(const std::string& origin, const std::stop_token& stop);
    void deliver(const ClaimedCallback& callback, const std::stop_token& stop);
    int call(const Url& url, const Summary& submission, const std::stop_token& stop) const;

    const AllowList& allowed_;
    std::string token_;
    MakeBody make_body_;
    Stores& stores_;
    Signal& due_;
    std::vector<std::jthread> threads_;
};

}  // namespace judge::service
