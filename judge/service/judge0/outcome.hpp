// How Judge0 tells a run's status.
#pragma once

#include "exec/command.hpp"
#include "model/verdict.hpp"

namespace judge::service::judge0 {

/// Judge0's own numbers.
enum class StatusId {
    in_queue = 1,
    processing,
    accepted,
    wrong_answer,
    time_limit,
    compilation_error,
    segmentation_fault,
    file_size_limit,
    arithmetic_error,
    aborted,
    nonzero_exit,
    other_signal,
    internal_error,
    exec_format_error
};

const char* description_of(StatusId status);
/// The judge's own verdict that is nearest.
Status verdict_for(StatusId status);

/// Blanks at the end of each line, and of the whole, do not count.
bool outputs_match(std::string_view expected, std::string_view output);

struct Ending {
    StatusId status = StatusId::accepted;
    std::string message;
    std::optional<int> signal;
};

/// Accepted if it ended well. A run may go on past `time_limit`, but has then failed.
Ending ending_of(const exec::RunResult& run, Duration time_limit);

}  // namespace judge::service::judge0
