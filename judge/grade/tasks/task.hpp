// Runs a submission on a test in the way of the problem's task type. Each type's file has these
// same three functions, with the type as their first parameter.
#pragma once

#include "exec/cancellation.hpp"
#include "grade/checking.hpp"
#include "grade/functions/report.hpp"
#include "grade/tasks/transcript.hpp"

namespace judge::grade {

/// Which tests' results carry excerpts.
enum class Excerpted { none, failed, all };

class SharedProcess;

/// A submission on a test.
struct TestJob {
    const PreparedProblem& problem;
    const Test& test;
    const Runnable& submission;
    exec::RunLimits limits;
    Context& context;
    const exec::Cancellation& cancellation = exec::Cancellation::never();
    Excerpted excerpted = Excerpted::failed;
    /// Where to record the dialogue, if the task has one. Recording slows it down.
    Transcript* transcript = nullptr;
    /// What the submission's tests run in, if the task has them share a process.
    SharedProcess* shared = nullptr;
    /// The problem's own, if `limits` let the program run on past it.
    std::optional<Duration> real_time_limit;

    /// For a caller that runs one test at a time, so that the schedule never cancels any.
    TestJob cancelled_by(const exec::Cancellation& other) const {
        return {problem, test,      submission, limits, context,
                other,   excerpted, transcript, shared, real_time_limit};
    }
};

struct Execution {
    exec::Outcome outcome;
    /// What there is for a checker to check.
    Bytes output;
    /// The file that it was to write that to, if it wrote none.
    std::string missing_file;
    /// What the jury's program found while it ran, unless the submission failed first.
    std::optional<check::Judgement> judgement;
    /// A likely reason why the run did not end properly.
    std::string hint;
    /// That of the process that failed, if the outcome's is the sum of several.
    std::optional<Duration> own_cpu_time;
    /// What a driver saw of the run, if the task has one.
    DriverReport report;
};

/// One run on one input. Nothing is checked that was not checked as it ran.
Execution execute(const TestJob& job, const check::Case& data);

/// For a run that ended properly, or that has a judgement.
Checked check_execution(const TestJob& job, const check::Case& data, const Execution& execution);

/// What the jury's programs say of a submission that prints `output`, whatever it is told.
check::Judgement check_fixed_output(const PreparedProblem& problem, const Test& test,
                                    const check::Case& data, const Bytes& output, Context& context);

}  // namespace judge::grade
