// JUnit XML: a suite for each problem, and a case for each submission, solver or finding.
#include <pugixml.hpp>
#include <sstream>

#include "base/encoding.hpp"
#include "report/comparison.hpp"
#include "report/explanation.hpp"
#include "report/formats.hpp"
#include "report/phrases.hpp"
#include "report/standings.hpp"

namespace judge::report {
namespace {

struct Case {
    std::string name;
    Duration time{};
    /// `failure`, `error`, or empty for a case that passed.
    std::string outcome;
    std::string type;
    std::string message;
    std::string details;
};

// Control characters are escaped already. XML forbids these two as well.
std::string allowed(const std::string& text) {
    return replace_all(replace_all(text, "\xEF\xBF\xBE", R"(\xEF\xBF\xBE)"), "\xEF\xBF\xBF",
                       R"(\xEF\xBF\xBF)");
}

void set(pugi::xml_node node, const char* name, const std::string& value) {
    node.append_attribute(name).set_value(allowed(value).c_str());
}

std::string details_of(const Verdict& verdict) {
    constexpr std::size_t most_failures = 20;
    Strings lines{verdict.message.jury,
                  verdict.score ? "score " + score_text(verdict.score, verdict.max_score) : "",
                  verdict.compile.ok ? "" : shorten(verdict.compile.output, 8 * kib)};
    std::erase(lines, "");
    for (const TestResult& test : verdict.tests) {
        if (test.status == Status::ac || test.status == Status::skip ||
            lines.size() > most_failures)
            continue;
        lines.push_back(test.name + ": " + name_of(test.status) + " " +
                        shorten(first_line(test.message.jury), 300));
    }
    if (const TestResult* telling = verdict.telling_test()) {
        std::string blocks = quoted(explain_crash(*telling));
        for (const TextBlock& block : explain(*telling, 10)) blocks += quoted(block);
        if (!blocks.empty()) lines.push_back("\n" + std::string(trim(blocks)));
    }
    return join(lines, "\n");
}

Case case_for(const std::string& name, const Verdict& verdict, bool passes) {
    Case result{.name = name,
                .outcome = passes                         ? ""
                           : verdict.status == Status::je ? "error"
                                                          : "failure",
                .type = name_of(verdict.status),
                .message = name_of(verdict.status) +
                           (verdict.message.empty() ? "" : ": " + verdict.message.jury)};
    for (const TestResult& test : verdict.tests) result.time += test.time;
    Strings lines = passes ? Strings() : Strings{details_of(verdict)};
    for (const std::string& warning : verdict.warnings) lines.push_back("warning: " + warning);
    result.details = join(lines, "\n");
    return result;
}

Case case_for(const Submission& submission) {
    const std::string& author = submission.author;
    const std::string name =
        submission.name() +
        (author.empty() || submission.name().starts_with(author) ? "" : " (" + author + ")");
    if (submission.error.empty())
        return case_for(name, submission.verdict, submission.verdict.status == Status::ac);
    return {name.empty() ? "unnamed" : name,
            {},
            "error",
            outcome_of(submission),
            submission.error,
            submission.error};
}

void add_cases(const ProblemReport& report, std::vector<Case>& cases) {
    for (const SolverResult& solver : report.solvers) {
        Case& added =
            cases.emplace_back(case_for(solver.solver, solver.verdict, solver.as_expected));
        if (!solver.expected.empty())
            added.message = "expected " + solver.expected + ", got " + added.message;
    }
    // Only a strict run fails with no error.
    const bool warnings_fail = !report.ok && report.count(Severity::error) == 0;
    for (const Finding& finding : report.findings) {
        const bool fails = finding.severity == Severity::error || warnings_fail;
        cases.push_back(
            {.name = finding.code + (finding.subject.empty() ? "" : ": " + finding.subject),
             .outcome = !fails                             ? ""
                        : finding.code == judge_error_code ? "error"
                                                           : "failure",
             .type = finding.code,
             .message = finding.message,
             .details =
                 name_of(finding.severity) + (": " + finding.file + ": " + finding.message)});
    }
}

// They pass, since a change may be for the better. A failure has its own case.
void add_cases(const Comparison& comparison, std::vector<Case>& cases) {
    for (const VerdictChange& change : comparison.changes) {
        cases.push_back(
            {.name = change.id + (change.author.empty() ? "" : " (" + change.author + ")"),
             .details = change.problem + ": was " + side_text(change.before) + ", and is " +
                        side_text(change.after)});
    }
}

struct Totals {
    std::size_t tests = 0;
    std::size_t failures = 0;
    std::size_t errors = 0;
    Duration time{};

    void add(const Case& one) {
        ++tests;
        failures += one.outcome == "failure" ? 1 : 0;
        errors += one.outcome == "error" ? 1 : 0;
        time += one.time;
    }
    void write_to(pugi::xml_node node) const;
};

std::string seconds_of(Duration time) {
    return format_number(std::round(to_milliseconds(time)) / 1000);
}

void Totals::write_to(pugi::xml_node node) const {
    set(node, "tests", std::to_string(tests));
    set(node, "failures", std::to_string(failures));
    set(node, "errors", std::to_string(errors));
    set(node, "time", seconds_of(time));
}

void write_case(const Case& one, const std::string& name, const std::string& problem,
                pugi::xml_node suite) {
    pugi::xml_node node = suite.append_child("testcase");
    set(node, "name", name);
    set(node, "classname", problem);
    set(node, "time", seconds_of(one.time));
    if (one.outcome.empty() && one.details.empty()) return;
    const pugi::xml_node child =
        node.append_child(one.outcome.empty() ? "system-out" : one.outcome.c_str());
    if (!one.outcome.empty()) {
        set(child, "type", one.type);
        set(child, "message", shorten(first_line(one.message), 300));
    }
    child.text().set(allowed(one.details).c_str());
}

}  // namespace

std::string as_junit(const Results& results) {
    std::map<std::string, std::vector<Case>> suites;
    for (const Submission& submission : results.submissions) {
        const std::string& problem = submission.verdict.problem;
        suites[problem.empty() ? "unplaced" : problem].push_back(case_for(submission));
    }
    for (const ProblemReport& report : results.verification)
        add_cases(report, suites[report.problem]);

    if (results.comparison) add_cases(*results.comparison, suites["changes since the baseline"]);

    pugi::xml_document document;
    const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    set(declaration, "version", "1.0");
    set(declaration, "encoding", "UTF-8");
    pugi::xml_node root = document.append_child("testsuites");
    set(root, "name", "judge");
    Totals all;
    for (const auto& [problem, cases] : suites) {
        const pugi::xml_node suite = root.append_child("testsuite");
        set(suite, "name", problem);
        Totals own;
        std::map<std::string, int> uses;  // Some CI systems keep only one case of each name.
        for (const Case& one : cases) {
            const int use = ++uses[one.name];
            write_case(one, one.name + (use > 1 ? " (" + std::to_string(use) + ")" : ""), problem,
                       suite);
            own.add(one);
            all.add(one);
        }
        own.write_to(suite);
    }
    all.write_to(root);
    std::ostringstream text;
    document.save(text, "  ");
    return std::move(text).str();
}

}  // namespace judge::report
