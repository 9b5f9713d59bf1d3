#include "service/http/connection.hpp"

#include <httplib.h>
#include <poll.h>

#include "base/log.hpp"

namespace judge::service {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t most_head_bytes = 32 * kib;
// For a whole request, however it trickles in, and for each stall in reading a reply.
constexpr Duration client_patience = 30s;

// cpp-httplib's own stream bounds neither a request's head nor its total time.
class BoundedStream final : public httplib::Stream {
public:
    BoundedStream(int socket, std::stop_token stop) : socket_(socket), stop_(std::move(stop)) {}

    void allow(std::uint64_t bytes) { allowance_ = bytes; }
    void allow(Duration time) { deadline_ = Clock::now() + time; }
    /// A read came to nothing, so what is left of the request can no longer be told from the next.
    bool is_spent() const { return spent_; }

    bool is_readable() const override { return true; }
    bool is_writable() const override { return true; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    // Only compared with FD_SETSIZE, which does not bind us, as we poll.
    socket_t socket() const override { return 0; }

    ssize_t read(char* target, std::size_t size) override {
        if (allowance_ == 0 || (unread_.empty() && !receive())) {
            spent_ = true;
            return -1;
        }
        const std::size_t count = unread_.copy(target, std::min<std::uint64_t>(size, allowance_));
        unread_.remove_prefix(count);
        allowance_ -= count;
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* bytes, std::size_t size) override {
        const Clock::time_point deadline =
            Clock::now() + (stop_.stop_requested() ? 1s : client_patience);
        ssize_t count = 0;
        while ((count = ::send(socket_, bytes, size, MSG_NOSIGNAL)) < 0) {
            if (!await(POLLOUT, deadline)) return -1;
        }
        return count;
    }

    /// Closing with bytes unread would reset the connection, and the client would miss the reply.
    void linger() {
        ::shutdown(socket_, SHUT_WR);
        allow(2s);
        while (Clock::now() < deadline_ && receive()) unread_ = {};
    }

private:
    bool await(short event, Clock::time_point deadline) const {
        if (errno != EAGAIN && errno != EINTR) return false;
        const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
        pollfd watched{socket_, event, 0};
        return left.count() > 0 && ::poll(&watched, 1, static_cast<int>(left.count())) != 0;
    }

    bool receive() {
        ssize_t count = 0;
        while ((count = ::recv(socket_, buffer_.data(), buffer_.size(), 0)) < 0) {
            if (!await(POLLIN, deadline_)) return false;
        }
        unread_ = {buffer_.data(), static_cast<std::size_t>(count)};
        return count > 0;
    }

    int socket_;
    std::stop_token stop_;
    std::array<char, 16 * kib> buffer_{};
    std::string_view unread_;
    std::uint64_t allowance_ = 0;
    Clock::time_point deadline_;
    bool spent_ = false;
};

Request request_from(const httplib::Request& parsed) {
    Request request{.method = parsed.method == "HEAD" ? "GET" : parsed.method,
                    .path = parsed.path,
                    .query = {parsed.params.begin(), parsed.params.end()}};
    for (const auto& [name, value] : parsed.headers) request.headers.emplace(to_lower(name), value);
    return request;
}

void write_reply(const Reply& reply, httplib::Response& response) {
    response.status = reply.status;
    for (const auto& [name, value] : reply.headers) response.set_header(name, value);
    response.set_header("X-Content-Type-Options", "nosniff");
    response.set_header("Cache-Control", "no-store");
    if (reply.body.view().size() < mib)
        return response.set_content(std::string(reply.body.view()), reply.type);
    response.set_content_provider(
        reply.body.view().size(), reply.type,
        [body = reply.body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            return sink.write(body.view().data() + offset, std::min<std::size_t>(length, mib));
        });
}

class HttpConnection final : public httplib::Server {
public:
    HttpConnection(Connection& connection, const service::Handler& handler,
                   const std::stop_token& stop)
        : connection_(connection), handler_(handler), stream_(connection.socket.get(), stop) {
        svr_sock_ = connection.socket.get();  // Else it takes itself to be shutting down.
        set_pre_routing_handler([this](const auto& /*parsed*/, auto& response) {
            if (wants_body_) return HandlerResponse::Unhandled;
            answer(response);
            return HandlerResponse::Handled;
        });
        Post(".*",
             [this](const auto& /*parsed*/, auto& response, const httplib::ContentReader& reader) {
                 read_body(reader);
                 answer(response);
             });
        set_error_handler(HandlerWithResponse([this](const auto& /*parsed*/,
                                                     httplib::Response& response) {
            if (!answered_)
                write_reply(
                    error_reply(
                        400,
                        "this is not a well-formed HTTP request of at most 32 KiB before its body, "
                        "in lines of at most 8 KiB"),
                    response);
            return answered_ ? HandlerResponse::Unhandled : HandlerResponse::Handled;
        }));
        set_post_routing_handler([this](const auto& /*parsed*/, httplib::Response& response) {
            response.headers.erase("Keep-Alive");
            if (must_close() && !response.has_header("Connection"))
                response.set_header("Connection", "close");
        });
    }

    void run(const std::stop_token& stop) {
        for (bool closed = false; !closed && !stop.stop_requested();) {
            answered_ = false;
            stream_.allow(most_head_bytes);
            stream_.allow(client_patience);
            if (!process(*this, closed)) return;
            if (must_close()) return stream_.linger();
        }
    }

private:
    // Later versions of the library also take the two ends' addresses.
    bool process(auto& server, bool& closed) {
        const std::function<void(httplib::Request&)> on_head = [this](httplib::Request& parsed) {
            admit(parsed);
        };
        if constexpr (requires { server.process_request(stream_, false, closed, on_head); }) {
            return server.process_request(stream_, false, closed, on_head);
        } else {
            return server.process_request(stream_, "", 0, "", 0, false, closed, on_head);
        }
    }

    bool must_close() const { return !answered_ || has_unread_body_ || stream_.is_spent(); }

    void refuse(int status, const std::string& message) { admission_ = refusal(status, message); }

    void refuse_as_too_large() {
        refuse(413, "the body is larger than the limit of " +
                        size_text(*admission_.most_body_bytes) + ". Send a smaller one.");
    }

    void admit(httplib::Request& parsed) {
        request_ = request_from(parsed);
        request_.client_has_gone = [this] {
            pollfd watched{connection_.socket.get(), POLLRDHUP, 0};
            return ::poll(&watched, 1, 0) > 0;
        };
        admission_ = handler_(request_);
        const std::string length = request_.header("content-length");
        const bool is_chunked = to_lower(request_.header("transfer-encoding")) == "chunked";
        has_unread_body_ =
            request_.headers.contains("transfer-encoding") || (!length.empty() && length != "0");
        if (!std::ranges::all_of(length, is_digit) ||
            (request_.headers.contains("transfer-encoding") && (!is_chunked || !length.empty()))) {
            refuse(400, "the body's length is unclear. Give Content-Length.");
        } else if (admission_.most_body_bytes && !length.empty() &&
                   parse_number(length).value_or(1e18) >
                       static_cast<double>(*admission_.most_body_bytes)) {
            refuse_as_too_large();
        }
        wants_body_ = has_unread_body_ && admission_.most_body_bytes;
        if (wants_body_) stream_.allow(2 * *admission_.most_body_bytes);
        // The library would act on these: cut or compress the reply, parse a form, ask for a body.
        parsed.ranges.clear();
        for (const char* name : {"Accept-Encoding", "Content-Type"}) parsed.headers.erase(name);
        if (!wants_body_) parsed.headers.erase("Expect");
    }

    void read_body(const httplib::ContentReader& reader) {
        bool too_large = false;
        has_unread_body_ = !reader([&](const char* bytes, std::size_t size) {
            too_large = request_.body.size() + size > *admission_.most_body_bytes;
            if (!too_large) request_.body.append(bytes, size);
            return !too_large;
        });
        if (too_large) return refuse_as_too_large();
        if (has_unread_body_)
            refuse(400,
                   "the body was cut short or malformed, or took more than 30 s. Send it again.");
    }

    void answer(httplib::Response& response) {
        connection_.awaited_since = Clock::time_point::max();
        write_reply(admission_.answer(request_), response);
        log::debug(request_.method + " " + request_.path + ": " + std::to_string(response.status));
        connection_.awaited_since = Clock::now();
        request_ = {};
        answered_ = true;
    }

    Connection& connection_;
    const service::Handler& handler_;
    BoundedStream stream_;
    Request request_;
    Admission admission_;
    bool wants_body_ = false;
    bool has_unread_body_ = false;
    bool answered_ = false;
};

}  // namespace

void serve_connection(Connection& connection, const Handler& handler, const std::stop_token& stop) {
    try {
        HttpConnection(connection, handler, stop).run(stop);
    } catch (const std::exception& error) {
        log::warning(std::string("a connection failed: ") + error.what());
    }
}

}  // namespace judge::service
