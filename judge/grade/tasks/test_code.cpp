#include "grade/tasks/test_code.hpp"

#include "base/encoding.hpp"
#include "base/temp_folder.hpp"
#include "grade/functions/building.hpp"
#include "grade/functions/driver_command.hpp"

namespace judge::grade {
namespace {

Message failed_assertion(const std::string& detail, std::string_view test) {
    const std::string where = detail.substr(0, detail.find(' '));
    const std::uint64_t line = number_after(detail, where + " ").value_or(0);
    const std::size_t place_end = std::min(detail.find(' ', where.size() + 1), detail.size());
    const std::string_view said = trim(std::string_view(detail).substr(place_end));
    const std::string_view code =
        where == "test" ? trim(first_line(test.substr(start_of_line(test, line)))) : "";
    // A `raise` shows no condition, and its message says all.
    const bool is_shown = line > 0 && !(code.starts_with("raise ") && !said.empty());
    std::string text = is_shown ? " on line " + std::to_string(line) + " of the " + where : "";
    if (is_shown && !code.empty()) text += ": " + shorten(code, 300);
    if (!said.empty()) text += " (" + shorten(said, 300) + ")";
    return for_anyone("an assertion failed") + about_test(escape_line(text));
}

CheckResult result_of(const DriverReport& report, std::string_view test) {
    const std::string detail = escape_line(shorten(report.detail, 300));
    switch (report.end) {
        case DriverReport::End::done:
            return {Status::ac};
        case DriverReport::End::assertion:
            return {Status::wa, failed_assertion(report.detail, test)};
        case DriverReport::End::rejected:
            return {Status::wa, about_test(detail)};
        case DriverReport::End::broken_test:
            return {Status::je, for_anyone("the test code ") + for_jury_or(detail, "cannot run")};
        case DriverReport::End::raised:
        case DriverReport::End::none:
            break;
    }
    return {Status::rte,
            for_anyone("the program ended with exit code 0 before the end of the test")};
}

}  // namespace

Execution execute(const TestCodeTask& task, const TestJob& job, const check::Case& /*data*/) {
    const std::string token = random_name();
    const Fd sink = open_sink();
    exec::Command command = driver_command(job, token, sink);
    if (is_interpreted(driver_of(*job.submission.language)))
        command.scratch_files["test_code"] = task.code;
    command.keep_scratch = true;
    Execution execution{.outcome =
                            job.context.runner().run(std::move(command), job.cancellation.fd())};
    execution.report.read(execution.outcome.read_file("report").value_or(Bytes()).view(), token);
    execution.outcome.scratch.reset();
    return execution;
}

Checked check_execution(const TestCodeTask& task, const TestJob& /*job*/,
                        const check::Case& /*data*/, const Execution& execution) {
    return {{result_of(execution.report, task.code.view())}};
}

check::Judgement check_fixed_output(const TestCodeTask& task, const PreparedProblem& /*problem*/,
                                    const Test& /*test*/, const check::Case& /*data*/,
                                    const Bytes& /*output*/, Context& /*context*/) {
    return {result_of({}, task.code.view())};
}

}  // namespace judge::grade
