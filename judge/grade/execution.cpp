#include "grade/execution.hpp"

#include "grade/tasks/interactive.hpp"

namespace judge::grade {
namespace {

// A test's files may replace the program's own, so it has to run from the copy.
sandbox::Program running_from_work_dir(sandbox::Program program) {
    const std::string work_dir =
        std::string(sandbox::scratch_placeholder) + "/" + sandbox::work_dir_name;
    for (std::string& word : program.command) {
        word = replace_all(word, sandbox::folder_placeholder, work_dir);
    }
    return program;
}

// A file in the scratch folder is charged to the cgroup, but it is output and not memory.
void discount_output_file(const TestJob& job, sandbox::Outcome& outcome) {
    outcome.memory_bytes -= std::min(outcome.memory_bytes, outcome.file_bytes);
    if (outcome.stop == sandbox::Stop::none && outcome.memory_bytes > job.limits.memory_bytes) {
        outcome.stop = sandbox::Stop::memory;
    }
}

Execution execute_with_output_file(const TestJob& job, sandbox::Launch launch,
                                   sandbox::Sandbox& box) {
    const bool charged = box.isolation().accounting != sandbox::Accounting::sampled &&
                         box.isolation().confinement == sandbox::Confinement::namespaces;
    if (charged) launch.limits.memory_bytes += launch.limits.file_bytes;
    Execution execution{.outcome = box.run(launch, job.worker.cancel_fd())};
    if (charged) discount_output_file(job, execution.outcome);

    const auto written = sandbox::read_left_file(
        box.scratch(), sandbox::work_dir_name + ("/" + job.problem.work_dir.output_file));
    execution.output = written.value_or(Bytes());
    execution.output_missing = !written;
    return execution;
}

}  // namespace

sandbox::Launch load_submission(const TestJob& job, const Bytes& input) {
    const WorkDir& work_dir = job.problem.work_dir;
    const Runnable& submission = job.submission;
    sandbox::Sandbox& box = job.worker.submission_box();
    const sandbox::Inputs inputs{.input = work_dir.input_file.empty() ? input : Bytes()};

    const bool has_files = !job.test.files.empty();
    const bool uses_files = !work_dir.input_file.empty() || !work_dir.output_file.empty();
    if (has_files || uses_files || (work_dir.writable && submission.has_companions)) {
        sandbox::WorkDirFiles work_files{submission.files, work_dir.writable};
        for (const auto& [name, path] : job.test.files)
            work_files.files[name] = job.problem.read_test_file(path);
        if (!work_dir.input_file.empty()) work_files.files[work_dir.input_file] = input;
        sandbox::load_in_work_dir(
            box, has_files ? running_from_work_dir(submission.program) : submission.program, inputs,
            work_files);
    } else if (!work_dir.writable) {
        sandbox::Program program = submission.program;
        program.working_folder = sandbox::folder_placeholder;
        box.load(program, inputs);
    } else {
        box.load(submission.program, inputs);
    }
    return {.arguments = job.test.arguments, .limits = job.limits};
}

Execution execute(const TestJob& job, const check::Case& data) {
    if (job.problem.interactor) return interact(job, data);
    const sandbox::Launch launch = load_submission(job, data.input);
    sandbox::Sandbox& box = job.worker.submission_box();
    if (!job.problem.work_dir.output_file.empty())
        return execute_with_output_file(job, launch, box);
    Execution execution{.outcome = box.run(launch, job.worker.cancel_fd())};
    execution.output = execution.outcome.read_output();
    return execution;
}

}  // namespace judge::grade
