#include "verify/audit/checker.hpp"

namespace judge::verify {
namespace {

enum class Kind { shown_answer, secret_answer, valid_output, invalid_output };

struct OutputCase {
    const Test* test;
    fs::path output;
    Kind kind;
    TestResult result;
};

std::vector<OutputCase> list_cases(const Problem& problem) {
    std::vector<OutputCase> cases;
    for (const Test& test : problem.tests) {
        const bool is_shown = test.sample && !(test.display_overridden && test.output.empty());
        const fs::path& output = sound_output_of(test);
        // Any answer matches itself.
        if (output.empty() || output == no_answer ||
            (problem.checkers.empty() && output == test.answer))
            continue;
        if (is_shown || !test.sample)
            cases.push_back({&test, output, is_shown ? Kind::shown_answer : Kind::secret_answer});
    }
    for (const Test& test : problem.self_tests.valid_outputs)
        cases.push_back({&test, test.output, Kind::valid_output});
    for (const Test& test : problem.self_tests.invalid_outputs)
        cases.push_back({&test, test.output, Kind::invalid_output});
    return cases;
}

void report_rejection(const OutputCase& output, bool solvers_pass, Findings& findings) {
    const Subject subject{output.test->name, output.output};
    const std::string reason = output.result.reason().jury;
    if (output.kind == Kind::valid_output) {
        findings.error("answer-rejected", subject,
                       with_remedy("the checker rejects this valid output: " + reason,
                                   "Mend the checker, or move the case to invalid_output/"));
    } else if (output.kind == Kind::shown_answer) {
        findings.error(
            "answer-rejected", subject,
            with_remedy("the checker rejects the answer that contestants are shown: " + reason,
                        "Mend the answer, or the checker if the answer is right"));
    } else {
        findings.add(solvers_pass ? Severity::warning : Severity::error, "answer-rejected", subject,
                     with_remedy("the checker rejects this test's answer: " + reason,
                                 "Mend the answer or the checker; if the file is not meant as an "
                                 "output, put one beside it as .out"));
    }
}

}  // namespace

void audit_answers(VerifyContext& context, CheckerCalls& calls, bool solvers_pass) {
    const Problem& problem = context.problem;
    Findings& findings = context.findings;
    if (!traits_of(problem.task).has_model_outputs || problem.most_passes > 1) {
        if (problem.self_tests.valid_outputs.empty() && problem.self_tests.invalid_outputs.empty())
            return;
        return findings.warning("not-checked", {"output cases"},
                                "valid_output and invalid_output are not run in an interactive or "
                                "multi-pass problem. Test the checker with wrong solvers instead.");
    }
    std::vector<OutputCase> cases = list_cases(problem);
    context.grading.pool().for_each(cases.size(), [&](std::size_t index) {
        OutputCase& one = cases[index];
        // An invalid output may be invalid for its line ends alone.
        one.result = one.kind == Kind::invalid_output ? calls.check_bytes(*one.test, one.output)
                                                      : calls.check_file(*one.test, one.output);
    });
    for (const OutputCase& output : cases) {
        const Test& test = *output.test;
        const bool accepted = output.result.status == Status::ac;
        if (output.result.status == Status::je) {
            findings.error("checker-failed", {test.name, program_that_judges(test, problem)},
                           with_remedy("given " + output.output.filename().string() +
                                           " as the output, " + output.result.message.jury,
                                       "Mend it: it must give a verdict on any output"));
        } else if (output.kind != Kind::invalid_output && !accepted) {
            report_rejection(output, solvers_pass, findings);
        } else if (output.kind == Kind::invalid_output && accepted) {
            findings.error("checker-too-lenient", {test.name, output.output},
                           "the checker accepts this invalid output. Tighten the checker, or move "
                           "the case to valid_output/.");
        }
    }
}

}  // namespace judge::verify
