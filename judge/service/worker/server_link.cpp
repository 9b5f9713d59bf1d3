#include "service/worker/server_link.hpp"

#include <unistd.h>

#include "base/fd.hpp"
#include "base/files.hpp"
#include "base/stop_signal.hpp"

namespace judge::service {
namespace {

using namespace std::chrono_literals;

Url server_address(const std::string& text) {
    if (const auto url = parse_url(text); url && url->query.empty()) return *url;
    throw InputError("--server", "is not a server's address",
                     "Give http://HOST:PORT or https://HOST");
}

}  // namespace

ServerLink::ServerLink(const std::string& url, std::string token, Outage& outage)
    : client_(server_address(url)),
      prefix_(server_address(url).path),
      token_(std::move(token)),
      outage_(outage) {
    if (prefix_.ends_with('/')) prefix_.pop_back();
}

ClientRequest ServerLink::request_to(const std::string& method, const std::string& path) const {
    ClientRequest request{method, prefix_ + path};
    if (!token_.empty()) request.headers["Authorization"] = "Bearer " + token_;
    if (method == "POST") request.headers["Content-Type"] = "application/json";
    return request;
}

ServerLink::Answer ServerLink::exchange(ClientRequest request) {
    Answer answer;
    request.receive = [&answer](std::string_view piece) { answer.body += piece; };
    answer.status = client_.send(request);
    return answer;
}

ServerLink::Answer ServerLink::until_answered(const std::function<Answer()>& call) {
    const Clock::time_point started = Clock::now();
    for (Duration pause = 10ms;; pause = std::min<Duration>(2 * pause, 1s)) {
        try {
            Answer answer = call();
            if (answer.status == 401)
                throw InputError("the server", "refuses this worker's token",
                                 "Set JUDGE_TOKEN, or JUDGE_WORKER_TOKEN, to the server's");
            if (answer.status == 429 || answer.status >= 502)
                throw TransportError("status " + std::to_string(answer.status));
            outage_.end();
            return answer;
        } catch (const TransportError& error) {
            outage_.report(std::string("cannot use the server: ") + error.what());
        }
        if ((stop_requested(pause) && pause >= 1s) || (pause >= 1s && since(started) > 20s))
            throw Abandoned();
    }
}

ServerLink::Answer ServerLink::get(const std::string& path) {
    return until_answered([&] { return exchange(request_to("GET", path)); });
}

ServerLink::Answer ServerLink::post(const std::string& path, const std::string& json) {
    ClientRequest request = request_to("POST", path);
    request.body = json;
    return until_answered([&] { return exchange(request); });
}

ServerLink::Answer ServerLink::post_once(const std::string& path, const std::string& json) {
    ClientRequest request = request_to("POST", path);
    request.body = json;
    request.deadline = Clock::now() + 3s;
    return exchange(request);
}

void ServerLink::download(const std::string& hash, int file) {
    std::uint64_t received = 0;
    ClientRequest request = request_to("GET", "/v1/files/" + hash);
    request.receive = [&](std::string_view piece) {
        received += piece.size();
        if (received > largest_file_bytes) throw JudgeError("the file " + hash + " is too large");
        write_all(file, piece);
    };
    const Answer answer = until_answered([&] {
        received = 0;
        checked(::ftruncate(file, ::lseek(file, 0, SEEK_SET)), "empty a file");
        return Answer{client_.send(request)};
    });
    if (answer.status != 200) throw JudgeError("the server no longer has the file " + hash);
}

}  // namespace judge::service
