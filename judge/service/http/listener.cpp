#include "service/http/listener.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "service/http/connection.hpp"

namespace judge::service {
namespace {

constexpr std::size_t most_connections = 2000;

using Addresses = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

Addresses resolve(const std::string& address) {
    const std::size_t colon = address.rfind(':');
    std::string host = address.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
    const std::string port = colon == std::string::npos ? "" : address.substr(colon + 1);
    addrinfo hints{};
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* found = nullptr;
    if (!std::ranges::all_of(port, is_digit) || parse_number(port).value_or(1e9) > 65535 ||
        ::getaddrinfo(host.empty() ? "127.0.0.1" : host.c_str(), port.c_str(), &hints, &found) !=
            0) {
        throw InputError("--listen", "'" + address + "' is not an address of this host",
                         "Give HOST:PORT, such as 127.0.0.1:8080");
    }
    return {found, ::freeaddrinfo};
}

// The host and the port, in digits.
std::pair<std::string, std::string> spell(const sockaddr* address, socklen_t length) {
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    ::getnameinfo(address, length, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV);
    return {host.data(), port.data()};
}

void turn_on(int socket, int level, int option) {
    const int on = 1;
    ::setsockopt(socket, level, option, &on, sizeof on);
}

}  // namespace

Listener::Listener(const std::string& address, bool only_loopback) {
    const Addresses addresses = resolve(address);
    // `localhost` may come as ::1 first, where most clients would try only the other.
    const addrinfo* chosen = addresses.get();
    while (chosen->ai_family != AF_INET && chosen->ai_next != nullptr) chosen = chosen->ai_next;
    const std::string host = spell(chosen->ai_addr, chosen->ai_addrlen).first;
    if (only_loopback && !host.starts_with("127.") && host != "::1") {
        throw InputError(
            "--listen",
            host + " is not loopback, and anyone who reached it could run programs here",
            "Set JUDGE_TOKEN to a long secret, or listen on 127.0.0.1");
    }
    socket_ = Fd(::socket(chosen->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    turn_on(socket_.get(), SOL_SOCKET, SO_REUSEADDR);
    if (!socket_ || ::bind(socket_.get(), chosen->ai_addr, chosen->ai_addrlen) != 0 ||
        ::listen(socket_.get(), SOMAXCONN) != 0)
        throw InputError(address, errno_text(), "Give --listen another address");
    sockaddr_storage bound{};
    socklen_t length = sizeof bound;
    checked(::getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&bound), &length),
            "find the port");
    url_ = "http://" + (chosen->ai_family == AF_INET6 ? "[" + host + "]" : host) + ":" +
           spell(reinterpret_cast<sockaddr*>(&bound), length).second;
}

// The client that has kept us waiting longest gives way to a new one.
void Listener::make_room() {
    const auto slowest = std::ranges::min_element(
        connections_, {}, [](const Connection& one) { return one.awaited_since.load(); });
    if (slowest == connections_.end() || slowest->awaited_since.load() == Clock::time_point::max())
        return;
    ::shutdown(slowest->socket.get(), SHUT_RDWR);
    slowest->awaited_since = Clock::time_point::max();
}

void Listener::take(Fd socket, const Handler& handler) {
    turn_on(socket.get(), IPPROTO_TCP, TCP_NODELAY);
    Connection& connection = connections_.emplace_back();
    connection.socket = std::move(socket);
    try {
        connection.thread = std::jthread([&connection, &handler](const std::stop_token& stop) {
            serve_connection(connection, handler, stop);
            ::shutdown(connection.socket.get(), SHUT_RDWR);
            connection.ended = true;
        });
    } catch (const std::system_error& error) {
        log::warning(std::string("a connection was dropped: ") + error.what());
        connections_.pop_back();
        make_room();
    }
}

void Listener::serve(const Handler& handler, const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        const bool has_client =
            wait_readable(std::array{socket_.get()}, std::chrono::milliseconds(100)).has_value();
        std::erase_if(connections_,
                      [](const Connection& connection) { return connection.ended.load(); });
        if (!has_client) continue;
        Fd socket(connections_.size() < most_connections
                      ? ::accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK)
                      : -1);
        if (socket) {
            take(std::move(socket), handler);
        } else if (connections_.size() >= most_connections || errno == EMFILE || errno == ENFILE) {
            make_room();
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }
    socket_.close();
    for (Connection& connection : connections_) {
        connection.thread.request_stop();
        ::shutdown(connection.socket.get(), SHUT_RD);
    }
    connections_.clear();
}

}  // namespace judge::service
