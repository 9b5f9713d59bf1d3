#include "report/redaction.hpp"

#include <algorithm>

namespace judge::report {
namespace {

constexpr const char* judge_error_text = "the judge failed, through no fault of the submission";

std::string public_reason(const TestResult& test) {
    const Message reason = test.reason();
    const std::string& text = test.is_disclosed() ? reason.with_test : reason.anyone;
    return text.empty() && test.status == Status::je ? judge_error_text : text;
}

// Built up from nothing, so that a new field is secret until it is listed here.
TestResult public_test(const TestResult& test, std::size_t index, SecretTests secret_tests) {
    const bool checker_failed = test.status == Status::je;
    const bool in_full = test.is_disclosed() && !checker_failed;
    const bool named = secret_tests == SecretTests::named;
    const bool shows_dialogue = test.public_dialogue && test.has_failed() && !checker_failed;
    TestResult shown{{.status = test.status, .score = test.score}};
    shown.max_score = test.max_score;
    shown.public_dialogue = test.public_dialogue;
    shown.name = named || test.sample || in_full || shows_dialogue
                     ? test.name
                     : "test " + std::to_string(index + 1);
    shown.sample = test.sample;
    shown.full_feedback = test.is_disclosed();
    shown.time = test.time;
    shown.wall_time = test.wall_time;
    shown.memory_bytes = test.memory_bytes;
    shown.warm_start = test.warm_start;
    shown.attempts = test.attempts;
    if (named || in_full) {
        shown.message = for_anyone(public_reason(test));
        shown.exit_code = test.exit_code;
        shown.signal = test.signal;
    }
    if (in_full) {
        shown.metrics = test.metrics;
        shown.excerpts = test.excerpts;
        shown.crash = test.crash;
    } else if (shows_dialogue && test.excerpts) {
        // The test's files are the interactor's settings, which no contestant is given.
        shown.excerpts = {.errors = test.excerpts->errors, .dialogue = test.excerpts->dialogue};
        shown.crash = test.crash;
    }
    if (checker_failed) return shown;
    shown.team_message = test.team_message;
    shown.image = shown.team_image = test.team_image;
    if (!test.team_message.empty()) shown.message = for_anyone(test.team_message);
    return shown;
}

// The verdict's tests are public already.
std::string public_summary(const Verdict& verdict, SecretTests secret_tests) {
    const bool named = secret_tests == SecretTests::named;
    if (verdict.status == Status::je && !named) return judge_error_text;
    if (!verdict.deciding_test) {
        const std::string& text = verdict.message.anyone;
        return text.empty() && verdict.status == Status::je ? judge_error_text : text;
    }
    const TestResult& test = verdict.tests.at(*verdict.deciding_test);
    const std::string place =
        named || test.full_feedback ? test.name : name_of(test.status) + (" on " + test.name);
    return joined(for_anyone(place), ": ", test.message).anyone;
}

// Compilers and runtimes quote the code that they complain of.
void drop_code(Verdict& verdict) {
    verdict.sources = {};
    verdict.compile.output.clear();
    for (TestResult& test : verdict.tests) {
        test.crash.reset();
        if (test.excerpts) test.excerpts->errors.clear();
    }
}

void note_lack_of_samples(Verdict& verdict) {
    const auto is_shown = [](const TestResult& test) {
        return test.sample || test.full_feedback || test.public_dialogue;
    };
    if (verdict.tests.empty() || std::ranges::any_of(verdict.tests, is_shown)) return;
    verdict.warnings.push_back(
        verdict.problem + ": there are no samples to show, so no test's input or output is given.");
}

}  // namespace

void make_public(Verdict& verdict, SecretTests secret_tests) {
    for (std::size_t index = 0; index < verdict.tests.size(); ++index)
        verdict.tests[index] = public_test(verdict.tests[index], index, secret_tests);
    verdict.message = for_anyone(public_summary(verdict, secret_tests));
    // They count for nothing, and a faulty checker may have written anything as a score.
    if (verdict.status == Status::je) {
        for (TestResult& test : verdict.tests) test.score = test.max_score = std::nullopt;
        for (GroupResult& group : verdict.groups) group.score.reset();
    }
    // They name the jury's files and secret tests.
    verdict.warnings.clear();
    // Only where they are scored are groups part of the statement.
    if (!verdict.score && secret_tests == SecretTests::numbered) verdict.groups.clear();
}

void make_public(Results& results) {
    // What `judge run` says of one submission is feedback for whoever wrote it.
    const bool is_lone_verdict = results.submissions.size() == 1 &&
                                 results.submissions.front().id.empty() &&
                                 results.verification.empty();
    for (Submission& submission : results.submissions) {
        make_public(submission.verdict, SecretTests::numbered);
        note_lack_of_samples(submission.verdict);
        if (results.author.empty()) submission.verdict.sources = {};
        if (results.author.empty() && !is_lone_verdict) drop_code(submission.verdict);
        if (!submission.error.empty())
            submission.error = "it could not be graded; the jury has the reason";
    }
    for (ProblemReport& report : results.verification) {
        report.lost_tests.clear();
        report.strength.reset();
        for (Finding& finding : report.findings) finding = {finding.severity, finding.code};
        for (SolverResult& solver : report.solvers) {
            make_public(solver.verdict, SecretTests::numbered);
            drop_code(solver.verdict);
            solver.expected.clear();
        }
    }
}

}  // namespace judge::report
