// What a remote worker and the server say to each other about a job's result.
#pragma once

#include "model/json_value.hpp"
#include "service/storage/records.hpp"

namespace judge::service {

/// A worker that states none is of the first release, and knows only lone sources of submissions.
constexpr int worker_protocol = 2;

std::string result_message(const JobResult& result);
/// Also takes a bare verdict with its `problem_hash`, which is what the first release sends. Throws
/// an InputError.
JobResult read_result_message(const JsonValue& message);

}  // namespace judge::service
