#include "grade/tasks/batch.hpp"

#include "base/encoding.hpp"
#include "check/excerpt.hpp"
#include "grade/tasks/submission_command.hpp"

namespace judge::grade {
namespace {

// A file in the scratch folder is charged to the cgroup, but it is output and not memory.
void discount_output_file(const TestJob& job, exec::Outcome& outcome) {
    outcome.memory_bytes -= std::min(outcome.memory_bytes, outcome.file_bytes);
    if (outcome.stop == exec::Stop::none && outcome.memory_bytes > job.limits.memory_bytes) {
        outcome.stop = exec::Stop::memory;
    }
}

Execution execute_with_output_file(const std::string& file, const TestJob& job,
                                   exec::Command command) {
    exec::Runner& runner = job.context.runner();
    const bool charged = runner.isolation().accounting != sandbox::Accounting::sampled &&
                         runner.isolation().confinement == sandbox::Confinement::namespaces;
    if (charged) command.limits.memory_bytes += command.limits.file_bytes;
    command.keep_scratch = true;
    Execution execution{.outcome = runner.run(std::move(command), job.cancellation.fd())};
    if (charged) discount_output_file(job, execution.outcome);

    const auto written = execution.outcome.read_file(exec::work_dir_name + ("/" + file));
    execution.outcome.scratch.reset();
    execution.output = written.value_or(Bytes());
    if (!written) execution.missing_file = file;
    return execution;
}

void explain_lack_of_output(const BatchTask& task, const Execution& execution,
                            CheckResult& result) {
    if (!execution.missing_file.empty()) {
        result.message = about_test("the program wrote no file " + escape_line(task.output_file));
    } else if (task.output_file.empty() && execution.outcome.file_bytes > 0 &&
               execution.output.view().empty()) {
        result.message = result.reason() +
                         about_test("; the program wrote a file and printed nothing") +
                         for_jury(
                             ". If the problem has named files, pass --input-file and "
                             "--output-file");
    }
}

}  // namespace

Execution execute(const BatchTask& task, const TestJob& job, const check::Case& data) {
    exec::Command command =
        submission_command(job, data, !task.input_file.empty() || !task.output_file.empty());
    (task.input_file.empty() ? command.input : command.work_dir->files[task.input_file]) =
        data.input;
    if (!task.output_file.empty())
        return execute_with_output_file(task.output_file, job, std::move(command));
    Execution execution{.outcome =
                            job.context.runner().run(std::move(command), job.cancellation.fd())};
    execution.output = execution.outcome.read_output();
    return execution;
}

Checked check_execution(const BatchTask& task, const TestJob& job, const check::Case& data,
                        const Execution& execution) {
    Checked checked = check_output(job.problem, job.test, data, execution.output, &job.submission,
                                   job.context.runner(), job.cancellation.fd());
    if (checked.result.status != Status::wa) return checked;
    explain_lack_of_output(task, execution, checked.result);
    if (!job.problem.compares_by_default()) {
        checked.fault = check::locate_fault(checked.result.message.jury, data.answer.view(),
                                            execution.output.view());
    }
    return checked;
}

check::Judgement check_fixed_output(const BatchTask& /*task*/, const PreparedProblem& problem,
                                    const Test& test, const check::Case& data, const Bytes& output,
                                    Context& context) {
    Checked checked = check_output(problem, test, data, output, nullptr, context.runner());
    return {std::move(checked.result), std::move(checked.next_input)};
}

}  // namespace judge::grade
