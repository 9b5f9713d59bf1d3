// GitHub-flavoured Markdown, short enough for a CI job's summary.
#include <algorithm>

#include "base/encoding.hpp"
#include "report/formats.hpp"
#include "report/phrases.hpp"
#include "report/standings.hpp"
#include "report/verification_text.hpp"

namespace judge::report {
namespace {

// GitHub refuses a summary of more than 1 MiB.
constexpr std::size_t largest_table_bytes = 200 * kib;
constexpr std::size_t largest_report_bytes = 600 * kib;
constexpr std::size_t most_columns = 30;

// Besides markup, this stops links, mentions and emoji from being made of bare text.
std::string plain(std::string_view whole) {
    const std::string text = " " + shorten(whole, 400) + " ";
    std::string safe;
    for (std::size_t index = 1; index + 1 < text.size(); ++index) {
        const char byte = text[index];
        const bool within_word =
            is_letter_or_digit(text[index - 1]) && is_letter_or_digit(text[index + 1]);
        if (byte == '<' || byte == '>' || byte == '&') {
            safe += byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : "&amp;";
        } else if (byte == '@' || byte == '#') {
            safe.append({'\\', byte}).append("&#8203;");
        } else {
            if (std::string_view("\\`*[]|~$").find(byte) != std::string_view::npos ||
                (byte == '_' && !within_word) || (byte == ':' && !is_space(text[index + 1])) ||
                (byte == '.' &&
                 to_lower(text.substr(std::max<std::size_t>(index, 3) - 3, 3)) == "www")) {
                safe += '\\';
            }
            safe += is_space(byte) ? ' ' : byte;
        }
    }
    return safe;
}

std::string table(const Strings& header, const std::vector<Strings>& rows) {
    if (rows.empty()) return "";
    const auto line = [](const Strings& cells) { return "| " + join(cells, " | ") + " |\n"; };
    std::string text = line(header) + line(Strings(header.size(), "---"));
    std::size_t shown = 0;
    for (; shown < rows.size() && text.size() < largest_table_bytes; ++shown)
        text += line(rows[shown]);
    if (shown < rows.size())
        text += "\nThe HTML and CSV reports have the other " + counted(rows.size() - shown, "row") +
                ".\n";
    return text + "\n";
}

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

std::string tests_table(const Verdict& verdict) {
    std::vector<Strings> rows;
    for (const TestResult& test : verdict.tests) {
        if (test.status == Status::skip) continue;
        rows.push_back({plain(test.name), marked(test.status == Status::ac, name_of(test.status)),
                        time_text(test.time), memory_text(test.memory_bytes),
                        plain(first_line(test.message.jury))});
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
            rows.push_back({plain(submission.name()), plain(submission.author),
                            plain(verdict.problem), result_cell(submission),
                            ran ? time_text(verdict.slowest_time()) : "",
                            plain(!submission.error.empty() ? submission.error
                                  : ran                     ? verdict.message.jury
                                        : verdict.message.jury + ": " + verdict.compile.output)});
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
    const std::string range = plain(describe(report.time_range));
    return table({"Severity", "Finding", "Subject", "File", "Message"}, findings) +
           warnings_table(solvers) + solver_table(report.solvers) +
           table({"Changed", "Baseline", "Now"}, changes) + (range.empty() ? "" : range + "\n\n");
}

}  // namespace

std::string as_markdown(const Results& results) {
    std::string text = results.submissions.empty() ? "" : submissions_section(results.submissions);
    for (const ProblemReport& report : results.verification) {
        text += "## " + marked(report.ok, plain(report.problem)) + ": " +
                counted(report.count(Severity::error), "error") + ", " +
                counted(report.count(Severity::warning), "warning") + "\n\n";
        const std::string section = problem_section(report);
        text += text.size() + section.size() < largest_report_bytes ? section
                                                                    : "See the HTML report.\n\n";
    }
    return text;
}

}  // namespace judge::report
