#include "service/http/listener.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::service {
namespace {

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

}  // namespace

Listener listen_on(const std::string& address, bool only_loopback) {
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
    Fd socket(::socket(chosen->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    const int on = 1;
    ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (!socket || ::bind(socket.get(), chosen->ai_addr, chosen->ai_addrlen) != 0 ||
        ::listen(socket.get(), SOMAXCONN) != 0)
        throw InputError(address, errno_text(), "Give --listen another address");
    sockaddr_storage bound{};
    socklen_t length = sizeof bound;
    checked(::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&bound), &length),
            "find the port");
    const bool is_ipv6 = chosen->ai_family == AF_INET6;
    const std::string port = spell(reinterpret_cast<sockaddr*>(&bound), length).second;
    return {std::move(socket), is_ipv6,
            "http://" + (is_ipv6 ? "[" + host + "]" : host) + ":" + port};
}

}  // namespace judge::service
