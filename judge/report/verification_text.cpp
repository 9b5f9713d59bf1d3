#include "report/verification_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/encoding.hpp"
#include "report/phrases.hpp"
#include "report/strength_text.hpp"
#include "report/table.hpp"

namespace judge::report {
namespace {

constexpr const char* red = "1;31";
constexpr const char* green = "1;32";
constexpr const char* yellow = "1;33";
constexpr const char* partial_note = " (checked in part)";

std::string cell(Status status, std::optional<double> score, std::optional<Duration> time,
                 std::optional<Duration> wall_time, bool colour) {
    if (status == Status::skip) return "-";
    const bool waited = status == Status::tle && wall_time;
    return painted(status, colour) +
           (score ? " " + format_number(std::round(*score * 100) / 100) : "") +
           (time ? fmt::format(" {:.2f}s{}", to_seconds(waited ? *wall_time : *time),
                               waited ? " wall" : "")
                 : "");
}

std::string solver_rows(const std::vector<SolverResult>& solvers, bool colour) {
    constexpr std::size_t most_groups = 16;
    const Verdict& first = solvers.front().verdict;
    std::vector<std::size_t> groups = leaf_groups(first);
    if (groups.size() > most_groups) groups.resize(most_groups);
    Table table(std::string(groups.size() + 4, 'l'));
    Strings header{"solver", "expected", "result"};
    for (const std::size_t group : groups) {
        const std::string& name = first.groups[group].name;
        header.push_back(name.starts_with("secret/") ? name.substr(name.find('/') + 1) : name);
    }
    table.add(header);
    for (const SolverResult& result : solvers) {
        const Verdict& verdict = result.verdict;
        Strings row{result.solver, result.expected.empty() ? "-" : shorten(result.expected, 24),
                    result_text(verdict, colour)};
        for (const std::size_t index : groups)
            row.push_back(result_text(verdict.groups.at(index), colour));
        row.emplace_back(trim((result.as_expected ? "" : painted("UNEXPECTED", red, colour)) +
                              (result.cached() ? " cached" : "")));
        table.add(row);
    }
    return table.text();
}

// A program's own lines are marked, so that none can pass for one of ours or for a CI command.
std::string finding_text(const Finding& finding, bool colour) {
    return fmt::format("{} {}: {}  ({})\n  | {}\n",
                       painted(name_of(finding.severity),
                               finding.severity == Severity::error ? red : yellow, colour),
                       finding.code, finding.subject, finding.file,
                       replace_all(finding.message, "\n", "\n  | ")) +
           (finding.witness ? as_text(*finding.witness, colour) : "");
}

// One fault often shows on every test.
std::string findings_text(const std::vector<Finding>& findings, bool colour, bool verbose) {
    const std::size_t most_shown = verbose ? SIZE_MAX : 5;
    std::map<std::pair<Severity, std::string>, std::size_t> counts;
    std::string text;
    for (const Finding& finding : findings) {
        const bool is_about_tests =
            has({"input-invalid", "answer-rejected", "data-changed", "duplicate-test",
                 "text-encoding", "package-oddity", "weak-tests"},
                finding.code);
        if (!is_about_tests || ++counts[{finding.severity, finding.code}] <= most_shown)
            text += finding_text(finding, colour);
    }
    for (const auto& [kind, count] : counts) {
        if (count > most_shown)
            text += fmt::format("and {} more of {} {}; -v and --json list them all\n",
                                count - most_shown, name_of(kind.first), kind.second);
    }
    return text;
}

std::string problem_conclusion(bool ok, std::size_t errors, std::size_t warnings, bool colour) {
    return painted(ok ? "OK" : "FAILED", ok ? green : red, colour) +
           (errors > 0 ? ", " + counted(errors, "error") : "") +
           (warnings > 0 ? ", " + counted(warnings, "warning") : "");
}

std::string annotation_data(std::string_view text) {
    return replace_all(replace_all(replace_all(text, "%", "%25"), "\r", "%0D"), "\n", "%0A");
}

std::string annotation_property(std::string_view text) {
    return replace_all(replace_all(annotation_data(text), ":", "%3A"), ",", "%2C");
}

std::string unchecked_text(const ProblemReport& report) {
    if (!report.quick || report.solvers.empty()) return "";
    if (!report.is_partial()) return "--quick left nothing unchecked.\n";
    std::string text = "Not checked, because of --quick:\n";
    for (const SolverResult& result : report.solvers) {
        if (result.unchecked.any())
            text += "  " + result.solver + ": " + describe(result.unchecked) + "\n";
    }
    return text + "  the range of time limits that fit the solvers\n";
}

std::string bound_text(const SolverTime& bound) {
    return (bound.stopped ? "over " : "") + seconds_text(bound.time) + " (" + bound.solver + ")";
}

}  // namespace

std::string result_text(const Verdict& verdict, bool colour) {
    return cell(verdict.status, verdict.score,
                verdict.compile.ok ? std::optional(verdict.slowest_time()) : std::nullopt,
                verdict.longest_wait(0, verdict.tests.size()), colour);
}

std::string result_text(const GroupResult& group, bool colour) {
    return cell(group.status, group.score, group.time, group.wall_time, colour);
}

std::vector<std::size_t> leaf_groups(const Verdict& verdict) {
    std::vector<std::size_t> leaves;
    const std::vector<GroupResult>& groups = verdict.groups;
    for (std::size_t index = 0; index < groups.size(); ++index) {
        if (index + 1 == groups.size() ||
            !groups[index + 1].name.starts_with(groups[index].name + "/"))
            leaves.push_back(index);
    }
    return leaves;
}

std::string describe_recommendation(const TimeRange& range) {
    const auto& [fast, slow, limit] = range;
    if (!limit || !fast) return "";
    const std::string factor = format_number(limit->margins.too_slow);
    const std::string text = "Recommended time limit: " + seconds_text(limit->time) +
                             ". That is at least " + format_number(limit->margins.accepted) +
                             " times the slowest run that must finish";
    if (!slow) return text + ".";
    if (to_seconds(limit->time) * limit->margins.too_slow <= to_seconds(slow->time))
        return text + ", and each too-slow solver takes at least " + factor + " times as long.";
    if (slow->stopped)
        return text + ". Verify with it to see whether " + slow->solver + " stays too slow.";
    return text + ". No limit keeps both margins, as " + slow->solver + " takes only " +
           seconds_text(slow->time) + ". Add a harder test for it.";
}

std::string describe(const TimeRange& range) {
    const auto& fast = range.slowest_accepted;
    const auto& slow = range.fastest_too_slow;
    if (!fast) return "";
    if (!slow)
        return std::string("A time limit must be ") + (fast->stopped ? "" : "at least ") +
               bound_text(*fast) + "; no solver is meant to be too slow.";
    if (fast->time >= slow->time)
        return "No time limit separates " + bound_text(*fast) + " from " + bound_text(*slow) +
               ", which is meant to be too slow.";
    return "Time limits from " + bound_text(*fast) + " to " + bound_text(*slow) +
           " separate accepted from too slow.";
}

std::string as_text(const ProblemReport& report, bool colour, bool verbose) {
    std::string text = painted("== " + report.problem, "1", colour);
    if (!report.solvers.empty()) {
        const Verdict& verdict = report.solvers.front().verdict;
        text += fmt::format(": {}, time limit {}{}\n", counted(verdict.tests.size(), "test"),
                            seconds_text(verdict.limits.time),
                            verdict.limits.time_is_derived ? " (derived)" : "");
        text += solver_rows(report.solvers, colour) + describe(report.time_range);
        if (report.time_range.recommended)
            text += "\n" + describe_recommendation(report.time_range);
    }
    if (!text.ends_with('\n')) text += "\n";
    text += unchecked_text(report);
    if (report.strength) {
        for (const std::string& sentence : describe(*report.strength)) text += sentence + "\n";
        if (verbose) text += unproven_text(*report.strength, colour);
    }
    for (const Change& change : report.changes)
        text += fmt::format("changed {}: {} -> {}\n", change.solver, change.before, change.after);
    if (!report.lost_solvers.empty())
        text += "lost solvers: " + list_some(report.lost_solvers, 50) + "\n";
    if (!report.lost_tests.empty())
        text += "lost tests: " + list_some(report.lost_tests, 50) + "\n";
    return text + findings_text(report.findings, colour, verbose) + "== " + report.problem + ": " +
           problem_conclusion(report.ok, report.count(Severity::error),
                              report.count(Severity::warning), colour) +
           (report.is_partial() ? partial_note : "") + "\n";
}

std::string summary_of(const Verification& verification, bool colour) {
    std::size_t errors = 0;
    std::size_t warnings = 0;
    Strings failed;
    for (const ProblemReport& report : verification) {
        errors += report.count(Severity::error);
        warnings += report.count(Severity::warning);
        if (!report.ok) failed.push_back(report.problem);
    }
    return counted(verification.size(), "problem") + ": " +
           problem_conclusion(failed.empty(), errors, warnings, colour) +
           (std::ranges::any_of(verification, &ProblemReport::is_partial) ? partial_note : "") +
           (failed.empty() ? "" : "; see " + join(failed, ", ")) + "\n";
}

std::string as_annotations(const ProblemReport& report) {
    std::string text;
    for (const Finding& finding : report.findings) {
        text += fmt::format("::{} file={},title={}::{}\n", name_of(finding.severity),
                            annotation_property(finding.file),
                            annotation_property(report.problem + " " + finding.code),
                            annotation_data(finding.subject + ": " + finding.message));
    }
    return text;
}

}  // namespace judge::report
