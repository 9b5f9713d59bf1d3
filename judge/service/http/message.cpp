#include "service/http/message.hpp"

#include <nlohmann/json.hpp>

#include "base/encoding.hpp"
#include "model/json.hpp"

namespace judge::service {

Reply json_reply(int status, const Json& json) {
    return {status, Bytes(dump(json) + "\n")};
}

Reply error_reply(int status, std::string_view message) {
    Reply reply = json_reply(status, {{"error", escape_text(message)}});
    if (status == 429 || status == 503) reply.headers["Retry-After"] = "1";
    if (status == 401) reply.headers["WWW-Authenticate"] = "Bearer";
    return reply;
}

Admission answered_with(Reply reply) {
    return {[reply = std::move(reply)](const Request& /*request*/) { return reply; }};
}

Admission refusal(int status, const std::string& message) {
    return answered_with(error_reply(status, message));
}

}  // namespace judge::service
