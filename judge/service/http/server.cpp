#include "service/http/server.hpp"

#include <poll.h>
#include <sys/resource.h>

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <cstring>
#include <list>
#include <set>

#include "base/error.hpp"
#include "base/log.hpp"
#include "service/http/thread_pool.hpp"
#include "service/http/url.hpp"

namespace judge::service {
namespace {

using namespace std::chrono_literals;
namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

constexpr std::size_t most_head_bytes = 32 * kib;
constexpr std::size_t most_line_bytes = 8 * kib;
// Each for being idle, for a whole request however it trickles in, and for a stall in reading.
constexpr Duration client_patience = 30s;
// For the bodies of all requests that are not yet answered.
constexpr std::uint64_t most_held_bytes = 2048 * mib;

// Some descriptors are left for grading.
std::size_t connection_limit() {
    rlimit files{};
    checked(::getrlimit(RLIMIT_NOFILE, &files), "read the limit on open files");
    return std::min<std::size_t>(files.rlim_cur - std::min<rlim_t>(files.rlim_cur / 2, 2048),
                                 20'000);
}

class Connection;
using Connections = std::list<Connection*>;

/// Only the thread that runs `io` touches it.
struct ServerState {
    const Handler& handler;
    const std::size_t most_connections = connection_limit();
    asio::io_context io{1};
    std::set<std::shared_ptr<Connection>> open;
    /// Those whose client has the turn, the one that has had it longest first.
    Connections uploading, stalled;
    std::size_t waiting = 0;
    std::uint64_t held_bytes = 0;
    bool is_stopping = false;
    /// By Workload.
    std::array<ThreadPool, 3> pools{ThreadPool(64), ThreadPool(4), ThreadPool(256)};
};

class Connection : public std::enable_shared_from_this<Connection> {
public:
    Connection(ServerState& server, tcp::socket socket)
        : server_(server), socket_(std::move(socket)), timer_(server.io) {}

    void await_request() {
        if (server_.is_stopping) return close();
        if (buffer_.size() > 0) return read_head({}, 0);
        buffer_.shrink_to_fit();
        give_turn(server_.stalled, client_patience);
        socket_.async_read_some(buffer_.prepare(kib), then(&Connection::read_head));
    }

    void on_stop() {
        if (wait_) return end_wait();
        if (serializer_) return set_timer(1s);
        if (list_ != nullptr) close();
    }

    /// Not while a route is at work on its request.
    void close() {
        take_turn();
        drop_body();
        if (std::exchange(wait_, nullptr)) --server_.waiting;
        subscription_.reset();
        ErrorCode ignored;
        std::ignore = socket_.close(ignored);
        server_.open.erase(shared_from_this());
    }

private:
    using Step = void (Connection::*)(ErrorCode, std::size_t);

    // One type for every handler keeps the library's templates from being compiled for each.
    struct Continuation {
        std::shared_ptr<Connection> self;
        Step step;

        void operator()(ErrorCode error, std::size_t bytes) const {
            self->go_on([&] { ((*self).*step)(error, bytes); });
        }
    };
    Continuation then(Step step) { return {shared_from_this(), step}; }

    void go_on(const std::function<void()>& step) try {
        if (socket_.is_open()) step();
    } catch (const std::exception& error) {
        log::warning(std::string("a connection failed: ") + error.what());
        close();
    }

    void hold(std::uint64_t bytes) {
        server_.held_bytes += bytes - std::exchange(held_bytes_, bytes);
    }

    void drop_body() {
        std::string().swap(request_.body);  // Assigning would keep its memory.
        hold(0);
    }

    void set_timer(Duration time) {
        timer_.expires_after(time);
        timer_.async_wait([self = shared_from_this()](ErrorCode /*error*/) {
            if (self->timer_.expiry() > Clock::now()) return;  // It has been set anew.
            self->wait_ ? self->end_wait() : self->close();
        });
    }

    void move_to(Connections* list) {
        if (list_ != nullptr) list_->erase(place_);
        list_ = list;
        if (list_ != nullptr) place_ = list_->insert(list_->end(), this);
    }

    void give_turn(Connections& list, Duration patience) {
        move_to(&list);
        set_timer(patience);
    }

    void take_turn() {
        move_to(nullptr);
        timer_.expires_at(Clock::time_point::max());
    }

    void read_head(ErrorCode error, std::size_t bytes) {
        if (error) return close();
        buffer_.commit(bytes);
        give_turn(server_.stalled, client_patience);
        parser_.emplace();
        parser_->header_limit(most_head_bytes);
        parser_->body_limit(UINT64_MAX);  // The route says what the limit is.
        http::async_read_header(socket_, buffer_, *parser_, then(&Connection::admit));
    }

    /// False if it is too long, or one of its lines is.
    bool take_head() {
        const auto& head = parser_->get();
        const std::string target(head.target());
        const std::size_t mark = std::min(target.find('?'), target.size());
        is_head_ = head.method() == http::verb::head;
        request_ = {.method = is_head_ ? "GET" : std::string(head.method_string()),
                    .path = target.substr(0, mark),
                    .query_text = target.substr(std::min(mark + 1, target.size()))};
        request_.query = parse_query(request_.query_text);
        // Beast's own limit counts the first line apart in some versions.
        std::size_t longest =
            head.method_string().size() + target.size() + std::strlen("  HTTP/1.1\r\n");
        std::size_t total = longest + std::strlen("\r\n");
        for (const auto& line : head) {
            const std::size_t size =
                line.name_string().size() + line.value().size() + std::strlen(": \r\n");
            longest = std::max(longest, size);
            total += size;
            request_.headers.emplace(to_lower(std::string(line.name_string())), line.value());
        }
        return longest <= most_line_bytes && total <= most_head_bytes;
    }

    void admit(ErrorCode error, std::size_t /*bytes*/) {
        is_head_ = false;
        if (error || !take_head()) {
            return refuse(400,
                          "this is not a well-formed HTTP request of at most 32 KiB before its "
                          "body, in lines of at most 8 KiB");
        }
        if (request_.headers.contains("transfer-encoding") &&
            (to_lower(request_.header("transfer-encoding")) != "chunked" ||
             request_.headers.contains("content-length")))
            return refuse(400, "the body's length is unclear. Give Content-Length.");
        admission_ = server_.handler(request_);
        if (parser_->is_done() || !admission_.most_body_bytes) return dispatch();
        if (parser_->content_length().value_or(0) > *admission_.most_body_bytes)
            return on_body(http::error::body_limit, 0);
        parser_->body_limit(*admission_.most_body_bytes);
        move_to(&server_.uploading);
        if (to_lower(request_.header("expect")) != "100-continue") return read_body({}, 0);
        constexpr std::string_view go_on = "HTTP/1.1 100 Continue\r\n\r\n";
        asio::async_write(socket_, asio::buffer(go_on.data(), go_on.size()),
                          then(&Connection::read_body));
    }

    void read_body(ErrorCode error, std::size_t /*bytes*/) {
        if (error) return close();
        // The library reads as much at a time as the buffer has room for.
        if (parser_->content_length().value_or(UINT64_MAX) > buffer_.size())
            buffer_.reserve(buffer_.max_size());
        http::async_read_some(socket_, buffer_, *parser_, then(&Connection::on_body));
    }

    void on_body(ErrorCode error, std::size_t /*bytes*/) {
        if (error == http::error::body_limit) {
            return refuse(413, "the body is larger than the limit of " +
                                   size_text(*admission_.most_body_bytes) +
                                   ". Send a smaller one.");
        }
        if (error) return refuse(400, "the body was cut short or malformed. Send it again.");
        hold(parser_->get().body().size());
        while (server_.held_bytes > most_held_bytes && server_.uploading.front() != this)
            server_.uploading.front()->close();
        if (server_.held_bytes > most_held_bytes)
            return refuse(503, "the server has too many requests in hand. Send it again soon.");
        if (!parser_->is_done()) return read_body({}, 0);
        request_.body = std::move(parser_->get().body());
        dispatch();
    }

    void refuse(int status, const std::string& message) {
        must_close_ = true;
        parser_.reset();
        write(error_reply(status, message));
    }

    void dispatch() {
        // What is left of a body could not be told from the next request.
        must_close_ = !parser_->is_done() || !parser_->get().keep_alive();
        version_ = parser_->get().version();
        parser_.reset();
        is_woken_ = false;
        work_on([this] { return admission_.answer(request_); });
    }

    void work_on(std::function<Reply()> answer) {
        take_turn();
        const auto task = [this, answer = std::move(answer)] {
            std::optional<Reply> reply;
            try {
                Reply made = answer();
                if (made.wait) subscription_ = made.wait->subscribe(waker());
                reply = std::move(made);
            } catch (const std::exception& error) {
                log::warning(std::string("a request failed: ") + error.what());
            }
            asio::post(server_.io, [self = shared_from_this(), reply = std::move(reply)] {
                if (!reply) return self->close();
                self->go_on(
                    [&] { reply->wait ? self->start_wait(reply->wait) : self->write(*reply); });
            });
        };
        server_.pools.at(static_cast<std::size_t>(admission_.workload)).post(task);
    }

    std::function<void()> waker() {
        return [&io = server_.io, weak = weak_from_this()] {
            asio::post(io, [weak] {
                const auto self = weak.lock();
                if (self) self->is_woken_ = true;
                if (self && self->wait_) self->end_wait();
            });
        };
    }

    void start_wait(std::shared_ptr<const Wait> wait) {
        wait_ = std::move(wait);
        // Waiting must leave room for every other kind of request.
        const bool is_full = ++server_.waiting > server_.most_connections / 4 * 3;
        if (is_woken_ || is_full || server_.is_stopping) return end_wait();
        drop_body();
        request_.headers.clear();
        buffer_.shrink_to_fit();
        set_timer(wait_->patience);
        socket_.async_wait(tcp::socket::wait_read, [self = shared_from_this()](ErrorCode error) {
            if (!error && self->wait_ && self->has_client_gone()) self->end_wait();
        });
    }

    bool has_client_gone() {
        pollfd watched{socket_.native_handle(), POLLRDHUP, 0};
        return ::poll(&watched, 1, 0) > 0;
    }

    void end_wait() {
        --server_.waiting;
        subscription_.reset();
        socket_.cancel();
        work_on(std::exchange(wait_, nullptr)->reply);
    }

    void write(const Reply& reply) {
        log::debug(request_.method + " " + request_.path + ": " + std::to_string(reply.status));
        drop_body();
        request_ = {};
        must_close_ = must_close_ || server_.is_stopping;
        body_ = reply.body;
        response_ = {};
        response_.result(static_cast<unsigned>(reply.status));
        // A client of HTTP/1.0 must be told that the connection stays open.
        if (must_close_ || version_ < 11)
            response_.set(http::field::connection, must_close_ ? "close" : "keep-alive");
        for (const auto& [name, value] : reply.headers) response_.set(name, value);
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set(http::field::cache_control, "no-store");
        if (reply.status != 204) {
            response_.set(http::field::content_type, reply.type);
            response_.content_length(body_.view().size());
        }
        if (!is_head_) response_.body() = {body_.view().data(), body_.view().size()};
        serializer_.emplace(response_);
        write_more({}, 0);
    }

    void write_more(ErrorCode error, std::size_t /*bytes*/) {
        if (error) return close();
        if (!serializer_->is_done()) {
            give_turn(server_.stalled, server_.is_stopping ? 1s : client_patience);
            return http::async_write_some(socket_, *serializer_, then(&Connection::write_more));
        }
        serializer_.reset();
        body_ = {};
        if (!must_close_) return await_request();
        ::shutdown(socket_.native_handle(), SHUT_WR);
        give_turn(server_.stalled, server_.is_stopping ? 200ms : 2000ms);
        linger({}, 0);
    }

    // Closing with bytes unread would reset the connection, and the client would miss the reply.
    void linger(ErrorCode error, std::size_t /*bytes*/) {
        if (error) return close();
        buffer_.clear();
        socket_.async_read_some(buffer_.prepare(4 * kib), then(&Connection::linger));
    }

    using Body = http::span_body<const char>;

    ServerState& server_;
    tcp::socket socket_;
    asio::steady_timer timer_;
    Connections* list_ = nullptr;
    Connections::iterator place_;

    boost::beast::flat_buffer buffer_{2 * most_head_bytes};
    std::optional<http::request_parser<http::string_body>> parser_;
    Request request_;
    std::uint64_t held_bytes_ = 0;
    Admission admission_;
    unsigned version_ = 11;
    bool is_head_ = false;
    bool must_close_ = false;

    std::shared_ptr<const Wait> wait_;
    std::shared_ptr<void> subscription_;
    bool is_woken_ = false;

    Bytes body_;
    http::response<Body> response_;
    std::optional<http::response_serializer<Body>> serializer_;
};

class Acceptor {
public:
    Acceptor(ServerState& server, Listener listener)
        : server_(server),
          socket_(server.io, listener.is_ipv6 ? tcp::v6() : tcp::v4(), listener.socket.release()),
          pause_(server.io) {}

    void await_clients() {
        socket_.async_wait(tcp::acceptor::wait_read, [this](ErrorCode /*error*/) { accept(); });
    }

    void stop() {
        server_.is_stopping = true;
        socket_.close();
        for (const auto& connection : std::vector(server_.open.begin(), server_.open.end()))
            connection->on_stop();
    }

private:
    // The client that has kept us waiting longest gives way to a new one. In a short list, that
    // may be one that has only just come. Waits leave a quarter of the connections, so one list is
    // long enough unless routes are at work, and those make room as they end.
    bool make_room() {
        for (const Connections* list : {&server_.stalled, &server_.uploading}) {
            if (list->empty() || list->size() * 8 < server_.open.size()) continue;
            list->front()->close();
            return true;
        }
        return false;
    }

    void accept() {
        if (server_.is_stopping) return;
        if (server_.open.size() >= server_.most_connections && !make_room()) return pause();
        // Asio's own call would let sandboxes' supervisors inherit the socket.
        Fd accepted(::accept4(socket_.native_handle(), nullptr, nullptr, SOCK_CLOEXEC));
        if (!accepted && (errno == EMFILE || errno == ENFILE) && !make_room()) return pause();
        await_clients();
        if (!accepted) return;
        tcp::socket socket(server_.io, socket_.local_endpoint().protocol(), accepted.release());
        ErrorCode ignored;
        std::ignore = socket.set_option(tcp::no_delay(true), ignored);
        const auto connection = std::make_shared<Connection>(server_, std::move(socket));
        server_.open.insert(connection);
        connection->await_request();
    }

    void pause() {
        pause_.expires_after(10ms);
        pause_.async_wait([this](ErrorCode /*error*/) { await_clients(); });
    }

    ServerState& server_;
    tcp::acceptor socket_;
    asio::steady_timer pause_;
};

}  // namespace

void serve_http(Listener listener, const Handler& handler, const std::stop_token& stop) {
    ServerState server{handler};
    Acceptor acceptor(server, std::move(listener));
    acceptor.await_clients();
    const std::stop_callback on_stop(
        stop, [&] { asio::post(server.io, [&acceptor] { acceptor.stop(); }); });
    // A connection has nothing pending here while a route is at work on it.
    const auto keep_running = asio::make_work_guard(server.io);
    while (!server.is_stopping || !server.open.empty()) {
        try {
            server.io.run_one();
        } catch (const std::exception& error) {
            log::warning(std::string("a connection failed: ") + error.what());
        }
    }
}

}  // namespace judge::service
