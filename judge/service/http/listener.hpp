// Takes connections, and gives each a thread.
//
// cpp-httplib's own loop has a small fixed pool, which a few waiting or slow clients would fill,
// and a backlog of five. So it only parses and writes here.
#pragma once

#include <atomic>
#include <list>
#include <thread>

#include "base/fd.hpp"
#include "base/units.hpp"
#include "service/http/message.hpp"

namespace judge::service {

struct Connection {
    Fd socket;
    /// Since when it has been the client's turn, or the greatest time while it is ours.
    std::atomic<Clock::time_point> awaited_since = Clock::now();
    std::atomic<bool> ended = false;
    std::jthread thread;
};

class Listener {
public:
    /// `address` is HOST:PORT. Throws an InputError if it cannot be had, or if it is not loopback
    /// and must be.
    Listener(const std::string& address, bool only_loopback);

    /// With the port that the system chose, if it was 0.
    const std::string& url() const { return url_; }
    /// Serves until `stop` is requested, and then lets the requests under way end.
    void serve(const Handler& handler, const std::stop_token& stop);

private:
    void take(Fd socket, const Handler& handler);
    void make_room();

    Fd socket_;
    std::string url_;
    std::list<Connection> connections_;
};

}  // namespace judge::service
