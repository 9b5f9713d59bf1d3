// Messages and descriptors over the socket between the judge and a supervisor.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "base/fd.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

struct Delivery {
    WireMessage message;
    std::vector<Fd> fds;
};

class Channel {
public:
    explicit Channel(Fd socket) : socket_(std::move(socket)) {}

    int fd() const { return socket_.get(); }
    /// False if the other end has gone. Takes at most three descriptors.
    bool send(WireMessage message, std::initializer_list<int> fds = {});
    /// Nothing if the other end has gone.
    std::optional<Delivery> receive();

private:
    Fd socket_;
};

/// Two connected sockets.
std::pair<Fd, Fd> make_socket_pair();

/// Sends up to seven descriptors alone. Does not allocate.
bool send_descriptors(int socket, std::span<const int> fds) noexcept;
/// The one descriptor that `send_descriptors` has already sent, or an empty one.
Fd take_descriptor(int socket);

}  // namespace judge::sandbox
