#include "grade/tasks/output_only.hpp"

#include "base/encoding.hpp"
#include "grade/answer_files.hpp"
#include "grade/tasks/batch.hpp"

namespace judge::grade {
namespace {

bool is_program(const Runnable& submission) {
    return submission.language != &answers_language();
}

}  // namespace

Execution execute(const OutputOnlyTask& task, const TestJob& job, const check::Case& data) {
    if (is_program(job.submission)) return execute(task.as_batch, job, data);
    const auto file = job.submission.files.find(job.test.name);
    if (file != job.submission.files.end()) return {.output = file->second};
    return {.missing_file = answer_file_name(job.test, job.problem)};
}

Checked check_execution(const OutputOnlyTask& task, const TestJob& job, const check::Case& data,
                        const Execution& execution) {
    if (is_program(job.submission) || execution.missing_file.empty())
        return check_execution(task.as_batch, job, data, execution);
    Checked checked;
    checked.result = {Status::wa,
                      for_anyone("there is no file " + escape_line(execution.missing_file))};
    return checked;
}

check::Judgement check_fixed_output(const OutputOnlyTask& task, const PreparedProblem& problem,
                                    const Test& test, const check::Case& data, const Bytes& output,
                                    Context& context) {
    return check_fixed_output(task.as_batch, problem, test, data, output, context);
}

}  // namespace judge::grade
