#include "sandbox/channel.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "base/error.hpp"
#include "sandbox/wire.hpp"

namespace judge::sandbox {
namespace {

constexpr std::size_t most_fds = 7;

// A packet must fit the socket's buffer, so a long message goes as several. Each packet's first
// byte says whether another follows.
constexpr std::size_t packet_bytes = 8192;

struct Packet {
    Packet() {
        header.msg_iov = &data;
        header.msg_iovlen = 1;
    }
    void attach(std::size_t fd_count) {
        header.msg_control = control.data();
        header.msg_controllen = CMSG_SPACE(fd_count * sizeof(int));
    }
    void enclose(std::span<const int> fds) {
        attach(fds.size());
        cmsghdr* rights = CMSG_FIRSTHDR(&header);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        rights->cmsg_len = CMSG_LEN(fds.size() * sizeof(int));
        std::memcpy(CMSG_DATA(rights), fds.data(), fds.size() * sizeof(int));
    }

    std::array<char, packet_bytes> bytes;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(most_fds * sizeof(int))> control{};
    iovec data{bytes.data(), bytes.size()};
    msghdr header{};
};

bool peer_has_gone() {
    return errno == EPIPE || errno == ECONNRESET;
}

void take_fds(msghdr& header, std::vector<Fd>& fds) {
    const cmsghdr* rights = CMSG_FIRSTHDR(&header);
    const std::size_t bytes = rights == nullptr ? 0 : rights->cmsg_len - CMSG_LEN(0);
    for (std::size_t offset = 0; offset < bytes; offset += sizeof(int)) {
        int number = -1;
        std::memcpy(&number, CMSG_DATA(rights) + offset, sizeof number);
        fds.emplace_back(number);
    }
    if ((header.msg_flags & MSG_CTRUNC) != 0) {
        throw JudgeError("cannot receive descriptors: too many open files");
    }
}

}  // namespace

bool Channel::send(WireMessage message, std::initializer_list<int> fds) {
    const std::string encoded = encode(std::move(message));
    for (std::string_view rest = encoded; !rest.empty();) {
        Packet packet;
        const std::size_t length = rest.copy(&packet.bytes[1], packet_bytes - 1);
        rest.remove_prefix(length);
        packet.bytes[0] = rest.empty() ? 0 : 1;
        packet.data.iov_len = length + 1;
        if (rest.empty() && fds.size() != 0) packet.enclose(fds);
        const ssize_t sent = TEMP_FAILURE_RETRY(::sendmsg(fd(), &packet.header, MSG_NOSIGNAL));
        if (sent < 0 && peer_has_gone()) return false;
        checked(sent, "send a sandbox message");
    }
    return true;
}

std::optional<Delivery> Channel::receive() {
    std::string encoded;
    std::vector<Fd> fds;
    for (bool more = true; more;) {
        Packet packet;
        packet.attach(most_fds);
        const ssize_t length =
            TEMP_FAILURE_RETRY(::recvmsg(fd(), &packet.header, MSG_CMSG_CLOEXEC));
        // A reset is reported once, ahead of what the peer sent before it went.
        if (length < 0 && errno == ECONNRESET) continue;
        if (checked(length, "receive a sandbox message") == 0) return std::nullopt;
        take_fds(packet.header, fds);
        encoded.append(&packet.bytes[1], static_cast<std::size_t>(length - 1));
        more = packet.bytes[0] != 0;
    }
    return Delivery{decode(encoded), std::move(fds)};
}

std::pair<Fd, Fd> make_socket_pair() {
    std::array<int, 2> ends{};
    checked(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "make a socket");
    return {Fd(ends[0]), Fd(ends[1])};
}

bool send_descriptors(int socket, std::span<const int> fds) noexcept {
    Packet packet;
    packet.data.iov_len = 0;
    packet.enclose(fds);
    return ::sendmsg(socket, &packet.header, MSG_NOSIGNAL) >= 0;
}

Fd take_descriptor(int socket) {
    Packet packet;
    packet.attach(1);
    std::vector<Fd> fds;
    if (::recvmsg(socket, &packet.header, MSG_CMSG_CLOEXEC | MSG_DONTWAIT) >= 0) {
        take_fds(packet.header, fds);
    }
    return fds.empty() ? Fd() : std::move(fds.front());
}

}  // namespace judge::sandbox
