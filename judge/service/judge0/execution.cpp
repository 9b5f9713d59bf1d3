#include "service/judge0/execution.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/hash.hpp"
#include "exec/describe.hpp"
#include "grade/fair_execution.hpp"
#include "model/json.hpp"
#include "service/judge0/outcome.hpp"
#include "service/judge0/program.hpp"
#include "service/storage/details.hpp"

namespace judge::service::judge0 {
namespace {

// Judge0 bounds each file, and not their sum.
constexpr std::uint64_t most_bytes_in_all_files = 64 * mib;

// To isolate, a limit of 0 is none. Here it is the largest that Judge0 allows.
struct RunRules {
    explicit RunRules(const JsonValue& attributes) {
        const auto or_largest = [&attributes](const char* name, double largest) {
            return attributes[name].amount() > 0 ? attributes[name].amount() : largest;
        };
        time = from_seconds(or_largest("cpu_time_limit", 20));
        file_bytes = static_cast<std::uint64_t>(or_largest("max_file_size", 4096)) * kib;
        limits = {.cpu_time = time + from_seconds(attributes["cpu_extra_time"].amount()),
                  .wall_time = from_seconds(attributes["wall_time_limit"].amount()),
                  .memory_bytes = attributes["memory_limit"].count() * kib,
                  .output_bytes = 2 * file_bytes,
                  .file_bytes = most_bytes_in_all_files,
                  .tasks = attributes["max_processes_and_or_threads"].count(),
                  .stack_bytes = attributes["stack_limit"].count() * kib};
    }

    Duration time{};
    /// Of standard output, of standard error, and of each file.
    std::uint64_t file_bytes = 0;
    exec::RunLimits limits;
};

struct Run {
    exec::RunResult usage;
    Ending ending;
    std::string output;
    std::string errors;
};

bool wrote_too_large_a_file(const exec::Outcome& outcome, const exec::Command& command,
                            std::uint64_t most_bytes) {
    if (outcome.file_bytes <= most_bytes) return false;
    const int scratch = outcome.scratch->get();
    const exec::Files& given = command.scratch_files;
    return std::ranges::any_of(sandbox::list_left_files(scratch), [&](const std::string& path) {
        const Fd file = sandbox::open_left_file(scratch, path);
        const auto before = given.find(path);
        const std::uint64_t allowed = std::max<std::uint64_t>(
            most_bytes, before == given.end() ? 0 : before->second.view().size());
        return file && file_size(file.get()) > allowed;
    });
}

Run run_once(exec::Command command, const RunRules& rules, const TaskControl& control,
             grade::Context& context) {
    exec::Outcome outcome;
    grade::run_fairly("a run", command.limits, context.pool().run_lock(),
                      [&]() -> exec::RunResult& {
                          outcome.scratch.reset();
                          return outcome = context.runner().run(command, control.cancellation.fd());
                      });
    // A client's wall limit may be below its CPU limit, and a busy host must not lift that.
    if (command.limits != rules.limits && outcome.cpu_time > rules.limits.wall_time) {
        outcome.stop = exec::Stop::wall_time;
        outcome.held_up = {};
    }
    const bool is_over_time = outcome.cpu_time > rules.time;
    const std::string fault =
        outcome.succeeded() || is_over_time ? "" : exec::blame_host(outcome, rules.limits);
    if (!fault.empty())
        throw JudgeError(
            for_anyone("the program " + exec::describe(outcome, rules.limits) + fault));
    const Bytes output = outcome.read_output();
    const Bytes errors = outcome.read_errors();
    if (std::max(output.view().size(), errors.view().size()) > rules.file_bytes ||
        wrote_too_large_a_file(outcome, command, rules.file_bytes))
        outcome.stop = exec::Stop::files;
    return {outcome, ending_of(outcome, rules.time),
            std::string(output.view().substr(0, rules.file_bytes)),
            std::string(errors.view().substr(0, rules.file_bytes))};
}

void judge_output(Run& run, const JsonValue& expected, bool is_shell_script) {
    if (run.ending.status == StatusId::accepted && expected &&
        !outputs_match(from_base64(expected.text()), run.output))
        run.ending.status = StatusId::wrong_answer;
    // A script goes on after a command has failed to start.
    if (run.usage.child_refused && (is_shell_script || run.ending.status != StatusId::accepted)) {
        run.ending = {StatusId::internal_error,
                      "The program tried to start a child process, which fails on a host without a "
                      "cgroup. See 'judge doctor'."};
    }
}

Json bytes_or_null(const std::string& bytes) {
    return bytes.empty() ? Json() : Json(to_base64(bytes));
}

double in_whole_milliseconds(Duration time) {
    return std::round(to_milliseconds(time)) / 1000;
}

}  // namespace

JobResult execute(const Task& task, const std::vector<fs::path>& hidden, TaskControl& control,
                  grade::Context& context) {
    const JsonValue attributes = parse_details(task.details);
    const Program program(task.source, attributes, hidden, context);
    Json document{{"status_id", StatusId::compilation_error},
                  {"compile_output", bytes_or_null(program.compiler_output())}};
    if (!program.is_built())
        return {.status = Status::ce, .document = dump(document), .language = task.language};

    const RunRules rules(attributes);
    exec::Command command = program.command(attributes["command_line_arguments"].text());
    command.sandbox_of = exec::Role::submission;
    command.limits = rules.limits;
    command.input = Bytes(from_base64(attributes["stdin"].text()));
    command.errors_to_output = attributes["redirect_stderr_to_stdout"].flag().value_or(false);

    control.tests_total = attributes["number_of_runs"].count();
    Run run;
    Duration total_time{};
    std::uint64_t total_bytes = 0;
    do {
        run = run_once(command, rules, control, context);
        judge_output(run, attributes["expected_output"], program.is_shell_script());
        total_time += run.usage.cpu_time;
        total_bytes += run.usage.memory_bytes;
    } while (++control.tests_done < control.tests_total && run.ending.status == StatusId::accepted);

    const std::size_t count = control.tests_done;
    const Duration time = total_time / count;
    const auto memory_kib = static_cast<std::int64_t>(total_bytes / count / kib);
    document.update(Json{{"status_id", run.ending.status},
                         {"stdout", bytes_or_null(run.output)},
                         {"stderr", bytes_or_null(run.errors)},
                         {"time", in_whole_milliseconds(time)},
                         {"wall_time", in_whole_milliseconds(run.usage.wall_time)},
                         {"memory", memory_kib},
                         {"exit_code", run.usage.exited() ? run.usage.exit_code : 0},
                         {"exit_signal", run.ending.signal ? Json(*run.ending.signal) : Json()},
                         {"message", run.ending.message}});
    return {.status = verdict_for(run.ending.status),
            .document = dump(document),
            .time_ms = to_milliseconds(time),
            .memory_kib = memory_kib,
            .message = run.ending.message};
}

}  // namespace judge::service::judge0
