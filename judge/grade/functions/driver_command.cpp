#include "grade/functions/driver_command.hpp"

#include <algorithm>

#include "grade/functions/building.hpp"
#include "grade/tasks/submission_command.hpp"

namespace judge::grade {
namespace {

constexpr std::string_view python_driver =
#include "driver.py.inc"
    ;
constexpr std::string_view javascript_driver =
#include "driver.js.inc"
    ;

// The source's path becomes the driver's first argument.
void start_in_driver(const std::string& name, std::string_view text, exec::Command& command) {
    Strings& words = command.program.command;
    const std::string own = std::string(sandbox::folder_placeholder) + "/";
    if (!words.back().starts_with(own))
        throw JudgeError(for_anyone(
            "function tests need a 'run' command in languages.yaml that ends in {folder}/{entry}"));
    words.insert(words.end() - 1, std::string(sandbox::scratch_placeholder) + "/" + name);
    command.scratch_files[name] = Bytes(std::string(text));
}

// For a command that ends in the driver and the source. The source is copied in, since mounting
// each submission's folder would end the fork server.
void allow_warm_start(const Runnable& submission, exec::Command& command) {
    exec::Program& program = command.program;
    std::string& source = program.command.back();
    const std::string name = source.substr(sandbox::folder_placeholder.size() + 1);
    command.scratch_files["program/" + name] = submission.files.at(name);
    source = std::string(sandbox::scratch_placeholder) + "/program/" + name;
    program.folder.clear();
    program.warm_script = {program.command.size() - 2, Bytes(std::string(python_driver))};
}

// Calls need their FIFOs mounted. A module of a larger source may have the name of a preloaded one.
bool can_start_warm(const TestJob& job) {
    const auto names_folder = [](const std::string& word) {
        return word.find(sandbox::folder_placeholder) != std::string::npos;
    };
    const exec::Program& program = job.submission.program;
    return !traits_of(job.problem.task).shares_a_process && !job.submission.has_companions &&
           std::ranges::count_if(program.command, names_folder) == 1 &&
           std::ranges::none_of(program.environment, names_folder);
}

}  // namespace

exec::Command driver_command(const TestJob& job, const std::string& token, const Fd& sink) {
    // With a working folder of its own, it can tidy up without harming the driver's files.
    exec::Command command = submission_command(job, {}, false);
    if (!command.work_dir) command.work_dir.emplace();
    command.output_pipe = sink.get();
    command.scratch_files["token"] = Bytes(token);
    const Driver driver = driver_of(*job.submission.language);
    if (driver == Driver::python) start_in_driver("judge_driver.py", python_driver, command);
    if (driver == Driver::python && can_start_warm(job)) allow_warm_start(job.submission, command);
    if (driver == Driver::javascript)
        start_in_driver("judge_driver.cjs", javascript_driver, command);
    return command;
}

Fd open_sink() {
    return open_path("/dev/null", O_WRONLY);
}

}  // namespace judge::grade
