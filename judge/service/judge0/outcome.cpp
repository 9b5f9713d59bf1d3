#include "service/judge0/outcome.hpp"

#include <csignal>

namespace judge::service::judge0 {
namespace {

// As Ruby's `rstrip` does.
std::string_view without_trailing_blanks(std::string_view text) {
    while (!text.empty() && (is_space(text.back()) || text.back() == '\0')) text.remove_suffix(1);
    return text;
}

std::string stripped(std::string_view text) {
    std::string lines;
    for (const std::string& line : split(without_trailing_blanks(text), '\n'))
        lines.append(without_trailing_blanks(line)).push_back('\n');
    return lines;
}

Ending killed_by(int signal, const std::string& reason = "") {
    const std::map<int, StatusId> named{{SIGSEGV, StatusId::segmentation_fault},
                                        {SIGXFSZ, StatusId::file_size_limit},
                                        {SIGFPE, StatusId::arithmetic_error},
                                        {SIGABRT, StatusId::aborted}};
    return {named.contains(signal) ? named.at(signal) : StatusId::other_signal,
            "Caught fatal signal " + std::to_string(signal) + reason, signal};
}

}  // namespace

const char* description_of(StatusId status) {
    constexpr std::array descriptions{"In Queue",
                                      "Processing",
                                      "Accepted",
                                      "Wrong Answer",
                                      "Time Limit Exceeded",
                                      "Compilation Error",
                                      "Runtime Error (SIGSEGV)",
                                      "Runtime Error (SIGXFSZ)",
                                      "Runtime Error (SIGFPE)",
                                      "Runtime Error (SIGABRT)",
                                      "Runtime Error (NZEC)",
                                      "Runtime Error (Other)",
                                      "Internal Error",
                                      "Exec Format Error"};
    return descriptions.at(static_cast<std::size_t>(status) - 1);
}

Status verdict_for(StatusId status) {
    const std::map<StatusId, Status> named{
        {StatusId::accepted, Status::ac},         {StatusId::wrong_answer, Status::wa},
        {StatusId::time_limit, Status::tle},      {StatusId::compilation_error, Status::ce},
        {StatusId::file_size_limit, Status::ole}, {StatusId::internal_error, Status::je}};
    return named.contains(status) ? named.at(status) : Status::rte;
}

bool outputs_match(std::string_view expected, std::string_view output) {
    return stripped(expected) == stripped(output);
}

Ending ending_of(const exec::RunResult& run, Duration time_limit) {
    using exec::Stop;
    if (run.stop == Stop::cpu_time || run.cpu_time > time_limit)
        return {StatusId::time_limit, "Time limit exceeded"};
    if (run.stop == Stop::wall_time)
        return {StatusId::time_limit, "Time limit exceeded (wall clock)"};
    if (run.stop == Stop::output || run.stop == Stop::files) return killed_by(SIGXFSZ);
    // Judge0 has no status for these.
    if (run.stop == Stop::memory) return killed_by(SIGKILL, " (memory limit exceeded)");
    if (run.stop != Stop::none) return killed_by(SIGKILL, " (too many processes or threads)");
    if (run.signal != 0) return killed_by(run.signal);
    if (run.exit_code == 0) return {};
    return {StatusId::nonzero_exit, "Exited with error status " + std::to_string(run.exit_code)};
}

}  // namespace judge::service::judge0
