// GitHub-flavoured Markdown, short enough for a CI job's summary.
#include <algorithm>

#include "base/encoding.hpp"
#include "report/comparison.hpp"
#include "report/formats.hpp"
#include "report/markdown_markup.hpp"
#include "report/phrases.hpp"
#include "report/standings.hpp"
#include "report/strength_text.hpp"
#include "report/verification_text.hpp"

namespace judge::report {
namespace {

using markdown::fenced;
using markdown::plain;
using markdown::table;

// GitHub refuses a summary of more than 1 MiB.
constexpr std::size_t largest_report_bytes = 600 * kib;
constexpr std::size_t most_columns = 30;

std::string marked(bool good, const std::string& text) {
    return (good ? "✅ " : "❌ ") + text;
}

// Two decimals, unless they would pass a score off as a whole number.
std::string short_score(double score) {
    const double rounded = std::round(score * 100) / 100;
    return format_number(rounded == std::round(rounded) ? std::round(score * 1e6) / 1e6 : rounded);
}

std::string result_cell(const Submission& submission) {
    const std::optional<double> score = submission.verdict.score;
    const std::string text = outcome_of(submission) + (score ? " " + short_score(*score) : "");
    const bool is_partial =
        !is_solved(submission) && (outcome_of(submission) == "AC" || score.value_or(0) > 0);
    return is_partial ? "🟡 " + text : marked(is_solved(submission), text);
}

std::string author_cell(const Submission& submission) {
    const Tags& tags = submission.tags;
    Strings facts;
    if (!tags.author_id.empty() && !holds_word(submission.author, tags.author_id))
        facts.push_back(tags.author_id);
    if (tags.late) facts.emplace_back("late");
    return plain(submission.author + (facts.empty() ? "" : " (" + join(facts, ", ") + ")"));
}

std::string standings_table(const std::vector<Submission>& submissions) {
    const Standings standings = standings_of(submissions);
    const std::size_t columns =
        standings.problems.size() <= most_columns ? standings.problems.size() : 0;
    const bool has_scores = std::ranges::any_of(
        standings.rows, [](const Standings::Row& row) { return row.score.has_value(); });
    Strings header{"Author", "Solved"};
    if (has_scores) header.emplace_back("Score");
    for (std::size_t column = 0; column < columns; ++column)
        header.push_back(plain(standings.problems[column]));
    std::vector<Strings> rows;
    for (const Standings::Row& standing : standings.rows) {
        Strings& row =
            rows.emplace_back(Strings{plain(standing.author), std::to_string(standing.solved)});
        if (has_scores) row.push_back(standing.score ? short_score(*standing.score) : "");
        for (std::size_t column = 0; column < columns; ++column) {
            const auto best = standing.best.find(column);
            row.push_back(best == standing.best.end() ? ""
                                                      : result_cell(submissions[best->second]));
        }
    }
    return table(header, rows);
}

std::string test_cell(const TestResult& test) {
    const std::string text = name_of(test.status);
    if (!test.lost_points()) return marked(test.status == Status::ac, text);
    return (test.status == Status::ac ? "🟡 " : "❌ ") + text + " " + short_score(*test.score) +
           " out of " + short_score(*test.max_score);
}

std::string tests_table(const Verdict& verdict) {
    std::vector<Strings> rows;
    for (const TestResult& test : verdict.tests) {
        if (test.status == Status::skip) continue;
        rows.push_back({plain(test.name), test_cell(test), time_text(test.time),
                        memory_text(test.memory_bytes), plain(first_line(test.message.jury))});
    }
    return table({"Test", "Verdict", "Time", "Memory", "Message"}, rows);
}

// Most come from a problem, and so are the same for all of its submissions.
std::string warnings_table(const std::vector<Submission>& submissions) {
    std::map<std::string, Strings> names_with;
    for (const Submission& submission : submissions) {
        for (const std::string& warning : submission.verdict.warnings)
            names_with[warning].push_back(submission.name());
    }
    std::vector<Strings> rows;
    rows.reserve(names_with.size());
    for (const auto& [warning, names] : names_with)
        rows.push_back({plain(warning), plain(list_some(names))});
    return table({"Warning", "Submissions"}, rows);
}

// For a report on many authors, which has no room for more.
std::string failures_table(const std::vector<Submission>& submissions) {
    const auto cell = [](const std::string& text) {
        return plain(replace_all(shorten(trim(text), 60), "\n", " ↵ "));
    };
    std::vector<Strings> rows;
    for (const Submission& submission : submissions) {
        const TestResult* test = submission.verdict.telling_test();
        if (test == nullptr || !test->excerpts || !test->excerpts->input) continue;
        rows.push_back(
            {plain(submission.name()), plain(test->name), cell(test->excerpts->input->text),
             test->crash ? plain(test->crash->place() + ": " + test->crash->reason) : ""});
    }
    return table({"Submission", "Failed test", "Start of its input", "Crash"}, rows);
}

std::string explanation_of(const Submission& submission) {
    const Verdict& verdict = submission.verdict;
    std::string text;
    if (!verdict.compile.ok && !verdict.compile.output.empty())
        text += fenced(text_block("compiler", verdict.compile.output, 60));
    if (const TestResult* test = verdict.telling_test()) {
        text += fenced(explain_crash(*test));
        for (const TextBlock& block : explain(*test, 20)) text += fenced(block);
    }
    for (const auto& [name, source] : verdict.sources.files)
        text += fenced({"source of " + name, split(source, '\n')});
    if (verdict.sources.bytes_left_out > 0)
        text +=
            "Another " + size_text(verdict.sources.bytes_left_out) + " of source is left out.\n\n";
    return text.empty() ? "" : "### " + plain(submission.name()) + "\n\n" + text;
}

void add_explanations(const std::vector<Submission>& submissions, std::string& text) {
    std::size_t left_out = 0;
    for (const Submission& submission : submissions) {
        const std::string own = explanation_of(submission);
        if (text.size() + own.size() < largest_report_bytes) {
            text += own;
        } else if (!own.empty()) {
            ++left_out;
        }
    }
    if (left_out > 0)
        text +=
            "The HTML report has the details of " + counted(left_out, "more submission") + ".\n\n";
}

std::string changes_section(const Comparison& comparison) {
    std::vector<Strings> rows;
    rows.reserve(comparison.changes.size());
    for (const VerdictChange& change : comparison.changes) {
        rows.push_back({plain(change.id), plain(change.author), plain(change.problem),
                        side_text(change.before), side_text(change.after)});
    }
    return "## " + summary_of(comparison) + "\n\n" +
           table({"Submission", "Author", "Problem", "Before", "After"}, rows);
}

std::string submissions_section(const std::vector<Submission>& submissions) {
    Strings counts;
    for (const auto& [outcome, count] : count_outcomes(submissions))
        counts.push_back(std::to_string(count) + " " + outcome);
    std::vector<Strings> rows;
    // Failures first, since a long table is cut.
    for (const bool accepted : {false, true}) {
        for (const Submission& submission : submissions) {
            if ((outcome_of(submission) == "AC") != accepted) continue;
            const Verdict& verdict = submission.verdict;
            const bool ran = submission.error.empty() && verdict.compile.ok;
            rows.push_back(
                {plain(submission.name()), author_cell(submission), plain(verdict.problem),
                 result_cell(submission), ran ? time_text(verdict.slowest_time()) : "",
                 plain(
                     !submission.error.empty() ? submission.error
                     : ran
                         ? verdict.message.jury
                         : joined(verdict.message, ": ", for_jury(verdict.compile.output)).jury)});
        }
    }
    return "## " + counted(submissions.size(), "submission") + ": " + join(counts, ", ") + "\n\n" +
           warnings_table(submissions) + standings_table(submissions) +
           table({"Submission", "Author", "Problem", "Verdict", "Time", "Message"}, rows) +
           (submissions.size() == 1 ? tests_table(submissions.front().verdict) : "");
}

std::string solver_table(const std::vector<SolverResult>& solvers) {
    if (solvers.empty()) return "";
    const Verdict& first = solvers.front().verdict;
    std::vector<std::size_t> groups = leaf_groups(first);
    groups.resize(std::min(groups.size(), most_columns));
    Strings header{"Solver", "Expected", "Result"};
    for (const std::size_t group : groups) header.push_back(plain(first.groups[group].name));
    std::vector<Strings> rows;
    for (const SolverResult& solver : solvers) {
        const Verdict& verdict = solver.verdict;
        Strings& row =
            rows.emplace_back(Strings{plain(solver.solver), plain(solver.expected),
                                      marked(solver.as_expected, result_text(verdict, false))});
        for (const std::size_t group : groups)
            row.push_back(group < verdict.groups.size() ? result_text(verdict.groups[group], false)
                                                        : "");
    }
    return table(header, rows);
}

std::string problem_section(const ProblemReport& report) {
    std::vector<Strings> findings;
    findings.reserve(report.findings.size());
    for (const Finding& finding : report.findings)
        findings.push_back({name_of(finding.severity), plain(finding.code), plain(finding.subject),
                            plain(finding.file), plain(finding.message)});
    std::vector<Strings> changes;
    changes.reserve(report.changes.size());
    for (const Change& change : report.changes)
        changes.push_back({plain(change.solver), plain(change.before), plain(change.after)});
    for (const std::string& test : report.lost_tests)
        changes.push_back({plain(test), "a test", "absent"});
    std::vector<Submission> solvers;
    solvers.reserve(report.solvers.size());
    for (const SolverResult& solver : report.solvers)
        solvers.push_back({.id = solver.solver, .verdict = {.warnings = solver.verdict.warnings}});
    const std::string range =
        plain(trim(describe(report.time_range) + " " + describe_recommendation(report.time_range)));
    return table({"Severity", "Finding", "Subject", "File", "Message"}, findings) +
           warnings_table(solvers) + solver_table(report.solvers) +
           table({"Changed", "Baseline", "Now"}, changes) + (range.empty() ? "" : range + "\n\n") +
           (report.strength ? plain(join(describe(*report.strength), " ")) + "\n\n" : "");
}

}  // namespace

std::string as_markdown(const Results& results) {
    std::string text = results.comparison ? changes_section(*results.comparison) : "";
    if (!results.submissions.empty()) text += submissions_section(results.submissions);
    if (results.submissions.size() == 1 || !results.author.empty()) {
        add_explanations(results.submissions, text);
    } else {
        text += failures_table(results.submissions);
    }
    for (const ProblemReport& report : results.verification) {
        text += "## " + marked(report.ok, plain(report.problem)) + ": " +
                counted(report.count(Severity::error), "error") + ", " +
                counted(report.count(Severity::warning), "warning") +
                (report.is_partial() ? ", checked in part" : "") + "\n\n";
        const std::string section = problem_section(report);
        text += text.size() + section.size() < largest_report_bytes ? section
                                                                    : "See the HTML report.\n\n";
    }
    return text;
}

}  // namespace judge::report
