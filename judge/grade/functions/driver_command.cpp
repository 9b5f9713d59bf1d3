#include "grade/functions/driver_command.hpp"

#include "grade/functions/building.hpp"
#include "grade/functions/preloading.hpp"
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
    if (command.program.warm_script) command.program.warm_script->word = words.size() - 2;
    command.scratch_files[name] = Bytes(std::string(text));
}

}  // namespace

exec::Command driver_command(const TestJob& job, const std::string& token, const Fd& sink) {
    // With a working folder of its own, it can tidy up without harming the driver's files.
    exec::Command command = submission_command(job, {}, false);
    if (!command.work_dir) command.work_dir.emplace();
    command.output_pipe = sink.get();
    command.scratch_files["token"] = Bytes(token);
    const Driver driver = driver_of(*job.submission.language);
    if (driver == Driver::python) {
        start_in_driver("judge_driver.py", python_driver, command);
        allow_preloading(job, command.scratch_files.at("judge_driver.py"), command);
    }
    if (driver == Driver::javascript)
        start_in_driver("judge_driver.cjs", javascript_driver, command);
    return command;
}

Fd open_sink() {
    return open_path("/dev/null", O_WRONLY);
}

}  // namespace judge::grade
