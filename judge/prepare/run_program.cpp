#include "prepare/run_program.hpp"

#include "base/encoding.hpp"
#include "grade/fair_execution.hpp"
#include "grade/grade.hpp"
#include "grade/run_outcome.hpp"
#include "grade/tasks/warm_start.hpp"
#include "grade/test_files.hpp"
#include "prepare/prepare.hpp"

namespace judge::prepare {
namespace {

TestResult run_unchecked(grade::TestJob job, ProgramRun& run) {
    Strings warnings;
    const check::Case data = job.problem.files().reading([&](const grade::ReadFile& read) {
        return grade::read_case(job.problem, job.test, read, warnings);
    });
    const grade::Execution execution = grade::execute_fairly(job, data);
    const exec::Outcome& outcome = execution.outcome;
    TestResult result = grade::interpret_run({outcome, job.limits, job.submission});
    result.warnings = std::move(warnings);
    grade::warn_of_cold_start(job, outcome, result.warnings);
    if (!execution.missing_file.empty())
        result.warnings.push_back("the program wrote no file " + execution.missing_file + ".");
    run.output = execution.output.view();
    run.errors = outcome.names.restore(outcome.read_errors().view());
    return result;
}

void fit(const std::string& stream, std::string& bytes, const std::string& remedy,
         Strings& warnings) {
    constexpr std::size_t most_bytes = 4 * mib;
    if (bytes.size() > most_bytes) {
        warnings.push_back(stream + " holds only the first " + size_text(most_bytes) + " of " +
                           size_text(bytes.size()) + "." + remedy);
        bytes.resize(character_start(bytes, most_bytes));
    }
    if (!is_utf8(bytes))
        warnings.push_back(stream + " has U+FFFD in place of bytes that are not UTF-8." + remedy);
}

}  // namespace

ProgramRun run_program(Problem rules, const Source& source, const Bytes& input,
                       const RunOptions& options, grade::Context& context) {
    rules.tests = {{.name = "the run", .given = InlineTest{input}}};
    rules.root.end_test = 1;
    ProgramRun run;
    const auto runner = [&](const grade::TestJob& job) {
        return run_unchecked(job.cancelled_by(options.cancellation), run);
    };
    run.verdict = grade::grade(*prepare_problem(std::move(rules), context), source,
                               {.on_one_worker = true,
                                .runner = runner,
                                .check_syntax_last = options.check_syntax_last,
                                .debug = options.debug},
                               context);
    if (run.verdict.status == Status::ce) run.output = run.errors = "";
    run.verdict.tests.at(0).name.clear();  // It is no test of any problem.
    return run;
}

void fit_into_json(ProgramRun& run, const std::string& remedy) {
    fit("stdout", run.output, remedy, run.verdict.warnings);
    fit("stderr", run.errors, remedy, run.verdict.warnings);
}

}  // namespace judge::prepare
