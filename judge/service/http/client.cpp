#include "service/http/client.hpp"

#include <poll.h>

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include "base/fd.hpp"

namespace judge::service {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using ErrorCode = boost::system::error_code;

// Trusts what OpenSSL does, which `SSL_CERT_FILE` can change.
asio::ssl::context& tls_settings() {
    static asio::ssl::context settings = [] {
        asio::ssl::context made(asio::ssl::context::tls_client);
        made.set_default_verify_paths();
        made.set_verify_mode(asio::ssl::verify_peer);
        return made;
    }();
    return settings;
}

}  // namespace

class HttpClient::Link {
public:
    void connect(const Url& server, const ClientRequest& request) {
        request_ = &request;
        ErrorCode error;
        for (const auto& found : tcp::resolver(io_).resolve(server.host, server.port, error)) {
            const tcp::endpoint address = found.endpoint();
            // Asio's own call would let sandboxes' supervisors inherit the socket.
            const int opened = ::socket(address.protocol().family(), SOCK_STREAM | SOCK_CLOEXEC, 0);
            if (opened < 0) continue;
            socket_ = tcp::socket(io_, address.protocol(), opened);
            socket_.async_connect(address, Completion{*this});
            error = complete(std::chrono::seconds(5));
            if (!error) break;
        }
        check(error);
        socket_.set_option(tcp::no_delay(true));
        if (server.is_secure) shake_hands(server.host);
    }

    /// An idle connection that is readable has been closed by the server.
    bool is_reusable() {
        pollfd watched{socket_.native_handle(), POLLIN, 0};
        return stays_open_ && ::poll(&watched, 1, 0) == 0;
    }

    int exchange(const Url& server, const ClientRequest& request) {
        request_ = &request;
        stays_open_ = false;
        http::request<http::span_body<const char>> message;
        message.method_string(request.method);
        message.target(request.target);
        message.set(http::field::host, server.authority());
        message.set(http::field::user_agent, "judge");
        for (const auto& [name, value] : request.headers) message.set(name, value);
        message.body() = {request.body.data(), request.body.size()};
        message.prepare_payload();
        return tls_ ? exchange_on(*tls_, message) : exchange_on(socket_, message);
    }

private:
    struct Completion {
        Link& link;
        void operator()(ErrorCode error, std::size_t /*bytes*/ = 0) const { link.result_ = error; }
    };

    static void check(ErrorCode error) {
        if (error) throw TransportError(error.message());
    }

    // Asio's blocking calls have no time limit, so the others are run to their end here.
    ErrorCode complete(Duration patience) {
        const Clock::time_point end = std::min(Clock::now() + patience, request_->deadline);
        result_.reset();
        io_.restart();
        while (!result_) {
            if (Clock::now() >= end || (request_->is_unwanted && request_->is_unwanted())) {
                socket_.close();
                io_.run();
                return asio::error::timed_out;
            }
            io_.run_for(std::chrono::milliseconds(100));
        }
        return *result_;
    }

    void shake_hands(const std::string& host) {
        tls_.emplace(socket_, tls_settings());
        tls_->set_verify_callback(asio::ssl::host_name_verification(host));
        ErrorCode is_a_name;
        asio::ip::make_address(host, is_a_name);
        if (is_a_name) SSL_set_tlsext_host_name(tls_->native_handle(), host.c_str());
        tls_->async_handshake(asio::ssl::stream_base::client, Completion{*this});
        check(complete(request_->patience));
    }

    int exchange_on(auto& stream, const http::request<http::span_body<const char>>& message) {
        for (http::request_serializer<http::span_body<const char>> rest(message);
             !rest.is_done();) {
            http::async_write_some(stream, rest, Completion{*this});
            check(complete(request_->patience));
        }
        std::optional<http::response_parser<http::buffer_body>> parser;
        const auto read_some = [&] {
            http::async_read_some(stream, buffer_, *parser, Completion{*this});
            const ErrorCode error = complete(request_->patience);
            if (error != http::error::need_buffer) check(error);
        };
        buffer_.reserve(buffer_.max_size());
        do {  // Passes over interim answers, such as 103.
            parser.emplace().body_limit(UINT64_MAX);
            while (!parser->is_header_done()) read_some();
        } while (parser->get().result_int() < 200);
        const auto status = static_cast<int>(parser->get().result_int());
        if (!request_->receive) return status;
        for (auto& body = parser->get().body(); !parser->is_done();) {
            body.data = piece_.data();
            body.size = piece_.size();
            read_some();
            request_->receive({piece_.data(), piece_.size() - body.size});
        }
        stays_open_ = parser->keep_alive();
        return status;
    }

    asio::io_context io_{1};
    tcp::socket socket_{io_};
    std::optional<asio::ssl::stream<tcp::socket&>> tls_;
    boost::beast::flat_buffer buffer_{64 * kib};
    std::array<char, 64 * kib> piece_{};
    const ClientRequest* request_ = nullptr;
    std::optional<ErrorCode> result_;
    bool stays_open_ = false;
};

int HttpClient::send(const ClientRequest& request) try {
    if (!link_ || !link_->is_reusable()) {
        link_ = std::make_shared<Link>();
        link_->connect(server_, request);
    }
    return link_->exchange(server_, request);
} catch (const boost::system::system_error& error) {
    throw TransportError(error.what());
}

}  // namespace judge::service
