#include "service/storage/records.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "model/json.hpp"

namespace judge::service {

std::int64_t now_ms() {
    using namespace std::chrono;
    return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

Kind kind_named(const std::string& name) {
    const auto* found = std::ranges::find(kind_names, name);
    if (found != kind_names.end()) return static_cast<Kind>(found - kind_names.begin());
    throw JudgeError("this version of the judge has no jobs of the kind '" + name + "'");
}

JobResult result_of(const Verdict& verdict) {
    return {.status = verdict.status,
            .document = to_json(verdict),
            .time_ms = to_milliseconds(verdict.slowest_time()),
            .memory_kib = static_cast<std::int64_t>(verdict.largest_memory_bytes() / kib),
            .score = verdict.score,
            .max_score = verdict.max_score,
            .message = verdict.message.jury,
            .language = verdict.language};
}

JobResult result_of(const ProgramRun& run) {
    JobResult result = result_of(run.verdict);
    result.document = to_json(run);
    return result;
}

}  // namespace judge::service
