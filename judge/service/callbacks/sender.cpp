#include "service/callbacks/sender.hpp"

#include <openssl/hmac.h>

#include "base/log.hpp"
#include "service/http/client.hpp"

namespace judge::service {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t threads_for_each_origin = 4;

struct CallbackRules {
    const char* method;
    std::int64_t most_attempts;
    Duration patience;
    /// If not, any status counts as a delivery.
    bool needs_success;
};

constexpr CallbackRules own_rules{"POST", 12, 10s, true};
constexpr CallbackRules judge0_rules{"PUT", 3, 5s, false};

const CallbackRules& rules_for(const Summary& submission) {
    return submission.kind == Kind::judge0 ? judge0_rules : own_rules;
}

std::string signature_of(const std::string& body, const std::string& token) {
    std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
    unsigned size = 0;
    ::HMAC(::EVP_sha256(), token.data(), static_cast<int>(token.size()),
           reinterpret_cast<const unsigned char*>(body.data()), body.size(), digest.data(), &size);
    return "sha256=" + to_hex(std::string(digest.begin(), digest.begin() + size));
}

}  // namespace

CallbackSender::CallbackSender(const AllowList& allowed, std::string token, MakeBody make_body,
                               Stores& stores, Signal& due)
    : allowed_(allowed),
      token_(std::move(token)),
      make_body_(std::move(make_body)),
      stores_(stores),
      due_(due) {
    if (!allowed.empty() && token_.empty())
        log::warning("callbacks will not be signed, since JUDGE_TOKEN is not set");
    for (const std::string& origin : allowed.origins()) {
        for (std::size_t count = 0; count < threads_for_each_origin; ++count)
            threads_.emplace_back(
                [this, origin](const std::stop_token& stop) { serve_origin(origin, stop); });
    }
}

CallbackSender::~CallbackSender() {
    for (std::jthread& thread : threads_) thread.request_stop();
    due_.raise();
}

void CallbackSender::serve_origin(const std::string& origin, const std::stop_token& stop) {
    for (std::uint64_t seen = 0; !stop.stop_requested();) {
        try {
            const auto callback = stores_.callbacks.claim(origin, own_rules.patience + 2s);
            callback ? deliver(*callback, stop) : due_.await(seen);
        } catch (const std::exception& error) {
            log::error(std::string("a callback cannot be sent: ") + error.what());
            std::this_thread::sleep_for(1s);
        }
    }
}

int CallbackSender::call(const Url& url, const Summary& submission,
                         const std::stop_token& stop) const {
    const std::string body = make_body_(submission);
    ClientRequest request{
        .method = rules_for(submission).method,
        .target = url.path + url.query,
        .headers = {{"Content-Type", "application/json"}, {"Connection", "close"}},
        .body = body,
        .deadline = Clock::now() + rules_for(submission).patience,
        .is_unwanted = [&stop] { return stop.stop_requested(); }};
    if (!token_.empty()) request.headers["X-Judge-Signature"] = signature_of(body, token_);
    return HttpClient(url).send(request);
}

void CallbackSender::deliver(const ClaimedCallback& callback, const std::stop_token& stop) {
    const auto submission = stores_.submissions.find(callback.job.submission);
    if (!submission || !submission->is_done() || submission->shown != callback.job.generation)
        return;
    const CallbackRules& rules = rules_for(*submission);
    // The list may have changed since the address was stored.
    const auto url = allowed_.admit(callback.url);
    std::string failure =
        url ? "the server stopped during the last attempt" : "the address is no longer allowed";
    try {
        if (url && callback.attempts <= rules.most_attempts) {
            const int status = call(*url, *submission, stop);
            if (status / 100 == 2 || !rules.needs_success)
                return stores_.callbacks.mark_delivered(callback.job);
            failure = "status " + std::to_string(status) +
                      (status / 100 == 3 ? ", a redirect, which is never followed" : "");
        }
    } catch (const TransportError& error) {
        failure = stop.stop_requested() ? "the server stopped" : error.what();
    }
    if (url && callback.attempts < rules.most_attempts)
        return stores_.callbacks.mark_failed(callback.job, failure,
                                             500ms * (1 << callback.attempts));
    log::warning("the callback of " + submission->id + " is given up: " + failure);
    stores_.callbacks.mark_failed(callback.job, failure, std::nullopt);
}

}  // namespace judge::service
