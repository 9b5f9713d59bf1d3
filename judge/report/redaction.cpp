#include "report/redaction.hpp"

namespace judge::report {

void make_public(Verdict& verdict) {
    const TestResult* cause = nullptr;
    for (std::size_t index = 0; index < verdict.tests.size(); ++index) {
        TestResult& test = verdict.tests[index];
        if (cause == nullptr && verdict.message.starts_with(test.name + ": ")) cause = &test;
        if (test.sample && test.status != Status::je) continue;
        TestResult bare{{.status = test.status, .score = test.score}};
        bare.name = test.sample ? test.name : "test " + std::to_string(index + 1);
        bare.sample = test.sample;
        bare.time = test.time;
        bare.wall_time = test.wall_time;
        bare.memory_bytes = test.memory_bytes;
        test = std::move(bare);
    }
    // They name the jury's files and secret tests.
    verdict.warnings.clear();
    // Only where they are scored are groups part of the statement.
    if (!verdict.score) verdict.groups.clear();
    if (verdict.status == Status::je) {
        verdict.message = "the judge failed, through no fault of the submission";
    } else if (verdict.status != Status::ce && (cause == nullptr || !cause->sample)) {
        verdict.message = cause == nullptr ? "" : name_of(cause->status) + (" on " + cause->name);
    }
}

void make_public(Results& results) {
    for (Submission& submission : results.submissions) {
        make_public(submission.verdict);
        if (!submission.error.empty())
            submission.error = "it could not be graded; the jury has the reason";
    }
    for (ProblemReport& report : results.verification) {
        report.lost_tests.clear();
        for (Finding& finding : report.findings) finding = {finding.severity, finding.code};
        for (SolverResult& solver : report.solvers) {
            make_public(solver.verdict);
            solver.expected.clear();
        }
    }
}

}  // namespace judge::report
