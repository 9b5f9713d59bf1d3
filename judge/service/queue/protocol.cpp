#include "service/queue/protocol.hpp"

#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "model/json.hpp"
#include "model/result_reading.hpp"

namespace judge::service {

std::string result_message(const JobResult& result) {
    return dump({{"verdict", name_of(result.status)},
                 {"time_ms", result.time_ms},
                 {"memory_kib", result.memory_kib},
                 {"score", json_number(result.score)},
                 {"max_score", json_number(result.max_score)},
                 {"problem_hash", result.problem_hash},
                 {"message", result.message},
                 {"document", parse_json(result.document)}});
}

JobResult read_result_message(const JsonValue& message) {
    const JsonValue document = message["document"];
    const JsonValue hash = message["problem_hash"].required();
    if (!is_sha256(hash.text()) && !(document && hash.text().empty())) hash.fail("is not a hash");
    if (document && !document.is_object()) document.fail("is not an object");
    JobResult result = !document
                           ? result_of(read_verdict(message))
                           : JobResult{.status = status_of(message["verdict"]),
                                       .document = document.str(),
                                       .time_ms = message["time_ms"].amount(),
                                       .memory_kib = std::llround(message["memory_kib"].amount()),
                                       .score = message["score"].number(),
                                       .max_score = message["max_score"].number(),
                                       .message = message["message"].text()};
    result.problem_hash = hash.text();
    return result;
}

}  // namespace judge::service
