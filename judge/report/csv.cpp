// CSV as Excel wants it: RFC 4180, with a byte-order mark so that it is read as UTF-8.
#include <algorithm>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "report/formats.hpp"
#include "report/standings.hpp"

namespace judge::report {
namespace {

// An apostrophe keeps a spreadsheet from taking text for a formula. Where the locale's separator is
// the semicolon, Excel starts a new cell at each, whatever the quotes say.
std::string text_cell(std::string_view text) {
    constexpr std::size_t longest = 2000;
    std::string cell;
    bool at_start = true;
    for (const char byte : replace_all(replace_all(shorten(text, longest), "\n", " "), "\t", " ")) {
        if (at_start && std::string_view("=+-@").find(byte) != std::string_view::npos) cell += '\'';
        at_start = byte == ';' || (at_start && (byte == ' ' || byte == '"'));
        cell.append(byte == '"' ? 2 : 1, byte);
    }
    return cell.find_first_of(",\";") == std::string::npos ? cell : '"' + cell + '"';
}

std::string number_cell(std::optional<double> number) {
    return number ? format_number(*number) : "";
}

std::string row(const Strings& cells) {
    return join(cells, ",") + "\r\n";
}

// Only results that have ids get these columns, so other reports keep the ones that they had.
Strings tag_headings(const Results& results) {
    const auto is_tagged = [](const Submission& submission) {
        return !submission.tags.author_id.empty() || submission.tags.late;
    };
    return std::ranges::any_of(results.submissions, is_tagged) ? Strings{"author_id", "late"}
                                                               : Strings();
}

std::string row_with_tags(Strings cells, const Tags& tags, const Strings& headings) {
    if (!headings.empty()) append(cells, {text_cell(tags.author_id), tags.late ? "yes" : ""});
    return row(cells);
}

Strings cells_for(const Submission& submission, const std::string& expected,
                  const std::string& kept) {
    const Verdict& verdict = submission.verdict;
    const bool ran = submission.error.empty() && verdict.compile.ok;
    return {text_cell(submission.name()),
            text_cell(submission.author),
            text_cell(verdict.problem),
            text_cell(verdict.language),
            outcome_of(submission),
            number_cell(verdict.score),
            number_cell(verdict.max_score),
            ran ? format_number(to_milliseconds(verdict.slowest_time())) : "",
            ran ? std::to_string(verdict.largest_memory_bytes() / kib) : "",
            text_cell(submission.error.empty() ? verdict.message.jury : submission.error),
            text_cell(expected),
            kept,
            text_cell(join(verdict.warnings, " "))};
}

std::string grade_cell(const Submission& submission) {
    const Verdict& verdict = submission.verdict;
    if (!submission.error.empty() || verdict.status == Status::je) return outcome_of(submission);
    return format_number(verdict.score.value_or(verdict.status == Status::ac ? 1 : 0));
}

std::map<std::string, Tags> tags_by_author(const std::vector<Submission>& submissions) {
    std::map<std::string, Tags> all;
    for (const Submission& submission : submissions) {
        Tags& tags = all[submission.author];
        if (tags.author_id.empty()) tags.author_id = submission.tags.author_id;
        tags.late |= submission.tags.late;
    }
    return all;
}

// In a contest the best try counts, but in a class it may be an old copy.
void warn_of_several_results(const std::vector<Submission>& submissions) {
    std::map<std::pair<std::string, std::string>, std::size_t> counts;
    Strings authors;
    for (const Submission& submission : submissions) {
        if (++counts[{submission.author, submission.verdict.problem}] == 2 &&
            !has(authors, submission.author))
            authors.push_back(submission.author);
    }
    if (authors.empty()) return;
    log::warning("the best of several results for one problem counts for " +
                 list_some(authors, 20) +
                 ". If that may be an old copy, choose the files with 'judge batch --only'");
}

std::string rows_of_changes(const Comparison& comparison) {
    std::string text = row(split_words("id author problem before after score_before score_after"));
    for (const VerdictChange& change : comparison.changes) {
        text += row({text_cell(change.id), text_cell(change.author), text_cell(change.problem),
                     change.before.outcome, change.after.outcome, number_cell(change.before.score),
                     number_cell(change.after.score)});
    }
    return text;
}

}  // namespace

std::string as_csv(const Results& results) {
    std::string text(utf8_mark);
    if (results.comparison) return text + rows_of_changes(*results.comparison);
    const Strings tags = tag_headings(results);
    Strings header = split_words(
        "id author problem language verdict score max_score time_ms memory_kib "
        "message expected as_expected warnings");
    append(header, tags);
    text += row(header);
    for (const Submission& submission : results.submissions)
        text += row_with_tags(cells_for(submission, "", ""), submission.tags, tags);
    for (const ProblemReport& report : results.verification) {
        for (const SolverResult& solver : report.solvers)
            text += row_with_tags(cells_for({.id = solver.solver, .verdict = solver.verdict},
                                            solver.expected, solver.as_expected ? "yes" : "no"),
                                  {}, tags);
        for (const Finding& finding : report.findings) {
            text += row_with_tags({text_cell(finding.subject), "", text_cell(report.problem), "",
                                   name_of(finding.severity), "", "", "", "",
                                   text_cell(finding.code + ": " + finding.message), "", "", ""},
                                  {}, tags);
        }
    }
    return text;
}

std::string as_gradebook(const Results& results) {
    if (results.comparison)
        throw InputError("--baseline", "a gradebook has no place for changes", "Use --format csv");
    std::vector<Submission> submissions = results.submissions;
    for (Submission& submission : submissions) {
        if (submission.author.empty()) submission.author = submission.name();
    }
    const Standings standings = standings_of(submissions);
    warn_of_several_results(submissions);
    const Strings tags = tag_headings(results);
    const std::map<std::string, Tags> tags_of = tags_by_author(submissions);
    Strings header{"author"};
    for (const std::string& problem : standings.problems) header.push_back(text_cell(problem));
    append(header, {"solved", "score"});
    append(header, tags);
    std::string text = std::string(utf8_mark) + row(header);
    for (const Standings::Row& standing : standings.rows) {
        Strings cells{text_cell(standing.author)};
        cells.resize(1 + standings.problems.size());
        for (const auto& [problem, best] : standing.best)
            cells[1 + problem] = grade_cell(submissions[best]);
        append(cells, {std::to_string(standing.solved), number_cell(standing.score)});
        text += row_with_tags(cells, tags_of.at(standing.author), tags);
    }
    return text;
}

}  // namespace judge::report
