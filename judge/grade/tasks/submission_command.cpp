#include "grade/tasks/submission_command.hpp"

#include "grade/tasks/warm_start.hpp"

namespace judge::grade {

exec::Command submission_command(const TestJob& job, const check::Case& data, bool needs_work_dir) {
    const Runnable& submission = job.submission;
    const bool writable = job.problem.work_dir.writable;
    exec::Command command{.program = submission.program,
                          .sandbox_of = exec::Role::submission,
                          .arguments = job.test.arguments,
                          .limits = job.limits};
    if (job.problem.warm_start && objection_to_warm_start(submission).empty())
        command.program.warm_script = {.word = command.program.command.size() - 1};
    if (needs_work_dir || !data.files.empty() || (writable && submission.has_companions)) {
        command.work_dir = {submission.files, writable};
        for (const auto& [name, contents] : data.files) command.work_dir->files[name] = contents;
    } else if (!writable) {
        command.program.working_folder = sandbox::folder_placeholder;
    }
    if (data.files.empty()) return command;

    // A test's files may replace the program's own, so it has to run from the copy.
    const std::string copy = std::string(sandbox::scratch_placeholder) + "/" + exec::work_dir_name;
    for (std::string& word : command.program.command)
        word = replace_all(word, sandbox::folder_placeholder, copy);
    return command;
}

}  // namespace judge::grade
