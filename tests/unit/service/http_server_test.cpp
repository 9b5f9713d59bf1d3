// Which client gives way when the server has no room for another.
#include <netinet/in.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <array>
#include <future>
#include <semaphore>
#include <thread>

#include "base/error.hpp"
#include "service/http/server.hpp"
#include "support/catch.hpp"

namespace judge::service {
namespace {

constexpr std::string_view quick_request = "GET /quick HTTP/1.1\r\n\r\n";
constexpr std::string_view busy_request = "GET /busy HTTP/1.1\r\n\r\n";
constexpr std::string_view half_an_upload = "POST /quick HTTP/1.1\r\nContent-Length: 9\r\n\r\n{";

void send_text(const Fd& client, std::string_view text) {
    ::send(client.get(), text.data(), text.size(), MSG_NOSIGNAL);
}

/// A status line's start, "closed" or "silent".
std::string heard_by(const Fd& client,
                     std::chrono::milliseconds patience = std::chrono::seconds(20)) {
    pollfd watched{client.get(), POLLIN, 0};
    if (::poll(&watched, 1, static_cast<int>(patience.count())) == 0) return "silent";
    std::array<char, 12> start{};
    if (::recv(client.get(), start.data(), start.size(), MSG_WAITALL) <= 0) return "closed";
    return {start.data(), start.size()};
}

/// Its route /busy is at work for as long as the server lives.
class SmallServer {
public:
    static constexpr rlim_t room = 64;

    SmallServer() {
        Listener listener = listen_on("127.0.0.1:0", true);
        socklen_t length = sizeof address_;
        checked(::getsockname(listener.socket.get(), address(), &length), "find the port");
        // The server reads the limit once, and the clients need descriptors too.
        rlimit usual{};
        checked(::getrlimit(RLIMIT_NOFILE, &usual), "read the limit on open files");
        const rlimit low{2 * room, usual.rlim_max};
        checked(::setrlimit(RLIMIT_NOFILE, &low), "lower the limit on open files");
        thread_ = std::jthread(
            [this, listener = std::move(listener)](const std::stop_token& stop) mutable {
                serve_http(std::move(listener), handler_, stop);
            });
        fill(1, quick_request);
        checked(::setrlimit(RLIMIT_NOFILE, &usual), "restore the limit on open files");
    }
    SmallServer(const SmallServer&) = delete;
    SmallServer& operator=(const SmallServer&) = delete;
    ~SmallServer() { ending_.set_value(); }

    Fd connect(std::string_view text) {
        Fd client(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
        checked(::connect(client.get(), address(), sizeof address_), "connect");
        send_text(client, text);
        return client;
    }

    /// Clients whose heads the server has read, in this order.
    std::vector<Fd> fill(std::size_t count, std::string_view text) {
        std::vector<Fd> clients;
        while (clients.size() < count) {
            clients.push_back(connect(text));
            REQUIRE(heads_.try_acquire_for(std::chrono::seconds(20)));
        }
        return clients;
    }

private:
    sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

    Admission admit(const Request& head) {
        heads_.release();
        const bool is_busy = head.path == "/busy";
        const auto answer = [is_busy, ended = ended_](const Request& /*request*/) {
            if (is_busy) ended.wait();
            return Reply{};
        };
        return {answer, kib, is_busy ? Workload::search : Workload::brief};
    }

    sockaddr_in address_{};
    std::counting_semaphore<> heads_{0};
    std::promise<void> ending_;
    std::shared_future<void> ended_ = ending_.get_future();
    Handler handler_ = [this](const Request& head) { return admit(head); };
    std::jthread thread_;
};

TEST_CASE("a new client is not closed for the next because all others are being served") {
    SmallServer server;
    const std::vector<Fd> others = server.fill(SmallServer::room - 1, busy_request);
    const Fd fresh = server.connect("");
    const Fd next = server.connect(quick_request);
    CHECK(heard_by(fresh, std::chrono::milliseconds(200)) == "silent");
    send_text(fresh, "GET /quick HTTP/1.0\r\n\r\n");
    CHECK(heard_by(fresh) == "HTTP/1.1 200");
    ::shutdown(fresh.get(), SHUT_WR);
    CHECK(heard_by(next) == "HTTP/1.1 200");
}

TEST_CASE("among slow uploads the first gives way, and not a new client") {
    SmallServer server;
    const std::vector<Fd> others = server.fill(SmallServer::room - 1, half_an_upload);
    const Fd fresh = server.connect("");
    CHECK(heard_by(server.connect(quick_request)) == "HTTP/1.1 200");
    send_text(fresh, quick_request);
    CHECK(heard_by(fresh) == "HTTP/1.1 200");
    CHECK(heard_by(others.front()) == "closed");
}

TEST_CASE("among idle clients the first gives way, and not an upload") {
    SmallServer server;
    const std::vector<Fd> uploads = server.fill(SmallServer::room / 2, half_an_upload);
    std::vector<Fd> idle(SmallServer::room / 2);
    for (Fd& client : idle) client = server.connect("");
    CHECK(heard_by(server.connect(quick_request)) == "HTTP/1.1 200");
    CHECK(heard_by(idle.front()) == "closed");
    send_text(uploads.front(), "\"a\": 12}");
    CHECK(heard_by(uploads.front()) == "HTTP/1.1 200");
}

}  // namespace
}  // namespace judge::service
