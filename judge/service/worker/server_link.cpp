#include "service/worker/server_link.hpp"

#include <httplib.h>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/stop_signal.hpp"

namespace judge::service {
namespace {

using namespace std::chrono_literals;

// The scheme and the host, and then the path that a reverse proxy may put before every route.
std::pair<std::string, std::string> split_url(const std::string& url) {
    static const std::regex form(
        R"((https?://(?:\[[0-9a-fA-F:]+\]|[^/:@\[]+)(?::\d{1,5})?)((?:/[^/]+)*)/?)");
    std::smatch parts;
    if (url.size() < 2000 && std::regex_match(url, parts, form)) return {parts[1], parts[2]};
    throw InputError("--server", "is not a server's address",
                     "Give http://HOST:PORT or https://HOST");
}

}  // namespace

struct ServerLink::Client {
    httplib::Client http;
    std::string prefix;
    Outage& outage;

    Answer retry(const std::function<httplib::Result()>& call) const {
        const Clock::time_point started = Clock::now();
        for (Duration pause = 10ms;; pause = std::min<Duration>(2 * pause, 1s)) {
            httplib::Result result = call();
            const int status = result ? result->status : 0;
            if (status == 401)
                throw InputError("the server", "refuses this worker's token",
                                 "Set JUDGE_TOKEN, or JUDGE_WORKER_TOKEN, to the server's");
            if (status != 0 && status != 429 && status < 502) {
                outage.end();
                return {status, std::move(result->body)};
            }
            outage.report("cannot use the server: " + (result
                                                           ? "status " + std::to_string(status)
                                                           : httplib::to_string(result.error())));
            if ((stop_requested(pause) && pause >= 1s) || (pause >= 1s && since(started) > 20s))
                throw Abandoned();
        }
    }
};

ServerLink::ServerLink(const std::string& url, const std::string& token, Outage& outage) {
    const auto [origin, prefix] = split_url(url);
    client_.reset(new Client{httplib::Client(origin), prefix, outage});  // It cannot be moved.
    httplib::Client& http = client_->http;
    if (!token.empty()) http.set_bearer_token_auth(token);
    http.set_keep_alive(true);
    http.set_tcp_nodelay(true);
    http.set_connection_timeout(5s);
    http.set_read_timeout(120s);  // The server may have a large problem to copy first.
    http.set_write_timeout(30s);
}

ServerLink::Answer ServerLink::get(const std::string& path) {
    return client_->retry([&] { return client_->http.Get(client_->prefix + path); });
}

ServerLink::Answer ServerLink::post(const std::string& path, const std::string& json) {
    return client_->retry(
        [&] { return client_->http.Post(client_->prefix + path, json, "application/json"); });
}

void ServerLink::download(const std::string& hash, int file) {
    std::uint64_t received = 0;
    std::string failure;
    const auto receive = [&](const char* bytes, std::size_t size) {
        try {
            received += size;
            if (received > largest_file_bytes) throw JudgeError("it is too large");
            write_all(file, {bytes, size});
        } catch (const JudgeError& error) {
            failure = error.what();
        }
        return failure.empty();
    };
    const Answer answer = client_->retry([&] {
        received = 0;
        checked(::ftruncate(file, ::lseek(file, 0, SEEK_SET)), "empty a file");
        httplib::Result result = client_->http.Get(client_->prefix + "/v1/files/" + hash, receive);
        if (!failure.empty()) throw JudgeError("cannot fetch the file " + hash + ": " + failure);
        return result;
    });
    if (answer.status != 200) throw JudgeError("the server no longer has the file " + hash);
}

}  // namespace judge::service
