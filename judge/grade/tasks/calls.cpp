#include "grade/tasks/calls.hpp"

#include "base/encoding.hpp"
#include "check/compare_values.hpp"
#include "grade/functions/shared_process.hpp"

namespace judge::grade {
namespace {

Checked compare_with_expected(const Problem& problem, const check::Case& data,
                              const Bytes& result) {
    const auto options =
        check::compare_options_for(problem, data.arguments, "the checker's arguments");
    const JsonValue expected = JsonValue::parse_exact(data.answer.view(), "returns", "Give JSON");
    std::optional<std::string> fault;
    try {
        fault = check::compare_values(
            expected, JsonValue::parse_exact(result.view(), "the result", "Return plain data"),
            options);
    } catch (const InputError& error) {
        fault = error.what();
    }
    if (!fault) return {{{Status::ac}}};
    return {{{Status::wa, about_test(*fault)}}};
}

}  // namespace

Execution execute(const CallsTask& task, const TestJob& job, const check::Case& data) {
    if (job.shared != nullptr) return job.shared->call(task, job, data.input.view());
    return SharedProcess().call(task, job, data.input.view());
}

Checked check_execution(const CallsTask& /*task*/, const TestJob& job, const check::Case& data,
                        const Execution& execution) {
    const DriverReport& report = execution.report;
    if (report.end == DriverReport::End::rejected)
        return {{{Status::wa, about_test(escape_line(shorten(report.detail, 300)))}}};
    if (report.end != DriverReport::End::done) {
        return {{{Status::rte,
                  joined(for_anyone("the program ended with exit code 0 before the call returned"),
                         "; ", for_anyone(execution.hint))}}};
    }
    if (job.problem.checkers.empty())
        return compare_with_expected(job.problem, data, execution.output);
    return check_output(job.problem, job.test, data, execution.output, &job.submission,
                        job.context.runner(), job.cancellation.fd());
}

check::Judgement check_fixed_output(const CallsTask& /*task*/, const PreparedProblem& /*problem*/,
                                    const Test& /*test*/, const check::Case& /*data*/,
                                    const Bytes& /*output*/, Context& /*context*/) {
    return {{Status::wa, for_anyone("what a function prints is not its result")}};
}

}  // namespace judge::grade
