#include "grade/functions/shared_process.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>

#include "base/interrupt.hpp"
#include "base/log.hpp"
#include "grade/functions/driver_command.hpp"

namespace judge::grade {
namespace {

// The judge may have to wait its turn between two calls, which is not the submission's doing.
constexpr Duration longest_pause = std::chrono::hours(24);

}  // namespace

// A sandbox is used again only if its run was seen to end.
SharedProcess::~SharedProcess() {
    try {
        if (process_) stop();
    } catch (const std::exception& error) {
        log::debug(error.what());
    } catch (const Interrupted&) {
        return;  // The next wait is interrupted too.
    }
}

exec::Outcome SharedProcess::stop() {
    const std::unique_ptr<exec::Process> process = std::move(process_);
    process->cancel();
    return process->finish();
}

void SharedProcess::start(const CallsTask& task, const TestJob& job) {
    // New ones, since the process before may have left half a line in them.
    requests_.reset();
    reports_.reset();
    folder_.emplace(job.context.cache().temp_folder());
    requests_.emplace(folder_->path() / "requests");
    reports_.emplace(folder_->path() / "reports");
    token_ = random_name();
    has_compiled_ = false;

    const Fd sink = open_sink();
    exec::Command command = driver_command(job, token_, sink);
    command.fifos = {{"requests", requests_->path()}, {"reports", reports_->path()}};
    command.path_arguments = {"requests", "reports"};
    command.arguments = {task.function};
    command.limits.laps = 2 * job.problem.tests.size() + 2;
    process_ = job.context.runner().start(std::move(command));
}

bool SharedProcess::await_end_of_report(const TestJob& job, std::string_view request,
                                        DriverReport& report) {
    constexpr int interrupt_check_ms = 100;
    std::string unfinished;
    std::uint64_t bytes = 0;
    while (report.end == DriverReport::End::none) {
        if (!request.empty()) request.remove_prefix(requests_->fill(request));
        std::array<pollfd, 4> watched{{{reports_->read_end(), POLLIN, 0},
                                       {request.empty() ? -1 : requests_->write_end(), POLLOUT, 0},
                                       {process_->fd(), POLLIN, 0},
                                       {job.cancellation.fd(), POLLIN, 0}}};
        checked(TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), interrupt_check_ms)),
                "wait for a call");
        throw_if_interrupted();
        if (watched[0].revents == 0) {
            if (watched[2].revents != 0 || watched[3].revents != 0) return false;
            continue;
        }
        const std::string more = reports_->read_some();
        bytes += more.size();
        has_said_too_much_ = bytes > job.limits.output_bytes;
        if (has_said_too_much_) return false;
        const std::size_t whole = more.rfind('\n') + 1;
        if (whole > 0) report.read(std::exchange(unfinished, "") + more.substr(0, whole), token_);
        unfinished += more.substr(whole);
    }
    return true;
}

Execution SharedProcess::exchange(const TestJob& job, std::string_view request) {
    Execution execution;
    DriverReport& report = execution.report;
    report.started = report.compiled = has_compiled_;
    has_said_too_much_ = false;
    const bool has_reported = await_end_of_report(job, request, report);
    has_compiled_ = report.compiled;
    exec::Outcome& outcome = execution.outcome;
    const auto lap = has_reported ? process_->next_lap(longest_pause) : std::nullopt;
    if (!lap) {
        outcome = stop();
        if (has_said_too_much_) outcome.stop = exec::Stop::output;
        if (report.end != DriverReport::End::raised) report.end = DriverReport::End::none;
        return execution;
    }
    outcome.cpu_time = lap->cpu_time;
    outcome.wall_time = lap->wall_time;
    outcome.memory_bytes = lap->memory_bytes;
    outcome.warm_start = lap->warm_start;
    outcome.obstacle_to_warm_start = process_->obstacle_to_warm_start();
    outcome.names = job.submission.program.names;
    if (report.end == DriverReport::End::done) execution.output = Bytes(std::move(report.detail));
    if (report.end != DriverReport::End::raised) return execution;
    // As the runtime would have ended, so that the trace is read like any other.
    outcome.exit_code = 1;
    outcome.errors = make_sealed_file(report.trace);
    return execution;
}

Execution SharedProcess::call(const CallsTask& task, const TestJob& job,
                              std::string_view arguments) {
    if (!process_) {
        start(task, job);
        Execution loading = exchange(job, "");
        if (loading.report.end != DriverReport::End::done) {
            if (process_) stop();
            loading.hint = "the source had not finished loading";
            return loading;
        }
    }
    if (process_->next_lap(job.limits.wall_time))
        return exchange(job, std::string(arguments) + "\n");
    // Something that the source left running has ended the process since the call before.
    return {.outcome = stop(), .report = {.started = true, .compiled = true}};
}

}  // namespace judge::grade
