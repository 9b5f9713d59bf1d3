// The HTML report's data. page/report.js draws it, and only what is on show.
#include <array>
#include <nlohmann/json.hpp>

#include "report/comparison.hpp"
#include "report/formats.hpp"
#include "report/html_packer.hpp"
#include "report/page.hpp"
#include "report/phrases.hpp"
#include "report/standings.hpp"
#include "report/strength_text.hpp"
#include "report/verification_text.hpp"

namespace judge::report {
namespace {

constexpr std::array<std::string_view, 5> report_scripts{
#include "unpack.js.inc"
    ,
#include "standings.js.inc"
    ,
#include "plot.js.inc"
    ,
#include "verification.js.inc"
    ,
#include "report.js.inc"
};

std::vector<const Verdict*> verdicts_in(const Results& results) {
    std::vector<const Verdict*> all;
    all.reserve(results.submissions.size());
    for (const Submission& one : results.submissions) all.push_back(&one.verdict);
    for (const ProblemReport& report : results.verification) {
        for (const SolverResult& solver : report.solvers) all.push_back(&solver.verdict);
    }
    return all;
}

Json comparison_json(const std::optional<Comparison>& comparison) {
    if (!comparison) return nullptr;
    Json json{{"summary", summary_of(*comparison)}};
    add_changes(*comparison, json);
    return json;
}

Json standings_json(const Standings& standings) {
    Json rows = Json::array();
    for (const Standings::Row& row : standings.rows) {
        Json best = Json::object();
        for (const auto& [problem, index] : row.best) best[std::to_string(problem)] = index;
        rows.push_back({{"author", row.author},
                        {"solved", row.solved},
                        {"score", json_number(row.score)},
                        {"best", std::move(best)}});
    }
    return {{"problems", standings.problems}, {"rows", std::move(rows)}};
}

Json packed_report(const ProblemReport& report, HtmlPacker& packer) {
    Json solvers = Json::array();
    for (const SolverResult& solver : report.solvers) {
        Json& json = solvers.emplace_back(packer.pack(solver.verdict));
        json["id"] = solver.solver;
        json["expected"] = solver.expected;
        json["as_expected"] = solver.as_expected;
    }
    const ProblemReport head{.problem = report.problem,
                             .ok = report.ok,
                             .findings = report.findings,
                             .time_range = report.time_range,
                             .changes = report.changes,
                             .lost_tests = report.lost_tests};
    Json json = json_of(head);
    json["solvers"] = std::move(solvers);
    json["strength"] = report.strength ? describe(*report.strength) : Strings();
    Strings unchecked;
    for (const SolverResult& solver : report.solvers) {
        if (solver.unchecked.any())
            unchecked.push_back(solver.solver + ": " + caveat_of(solver.unchecked) + ".");
    }
    json["unchecked"] = unchecked;
    json["range"] = describe(report.time_range);
    json["recommendation"] = describe_recommendation(report.time_range);
    return json;
}

std::string text_without_scripts(const Results& results) {
    Strings parts;
    for (const auto& [outcome, count] : count_outcomes(results.submissions))
        parts.push_back(std::to_string(count) + " " + outcome);
    if (!results.verification.empty())
        parts.push_back(counted(results.verification.size(), "problem") +
                        (is_ok(results.verification) ? ", all OK" : ", some FAILED"));
    return join(parts, ", ") +
           ". This report needs JavaScript to show more; the Markdown report needs none.";
}

}  // namespace

std::string as_html(const Results& results) {
    HtmlPacker packer(verdicts_in(results));
    Json submissions = Json::array();
    for (const Submission& submission : results.submissions) {
        Json& json = submissions.emplace_back(submission.error.empty()
                                                  ? packer.pack(submission.verdict)
                                                  : Json{{"problem", submission.verdict.problem},
                                                         {"verdict", outcome_of(submission)},
                                                         {"message", submission.error}});
        json["id"] = submission.name();
        json["author"] = submission.author;
        if (!submission.tags.author_id.empty()) json["author_id"] = submission.tags.author_id;
        if (submission.tags.late) json["late"] = true;
        json["solved"] = is_solved(submission);
    }
    Json problems = Json::array();
    for (const ProblemReport& report : results.verification)
        problems.push_back(packed_report(report, packer));
    // Every key first, since adding one would copy the submissions.
    Json data{
        {"submissions", nullptr},
        {"problems", std::move(problems)},
        {"standings", standings_json(standings_of(results.submissions))},
        {"author", results.author},
        {"comparison", comparison_json(results.comparison)},
        {"left_out", {{"sources", packer.sources_left_out()}, {"tests", packer.tests_left_out()}}},
        {"shared", nullptr}};
    data["shared"] = packer.take_texts();
    data["submissions"] = std::move(submissions);
    return as_html(Page{.title = results.submissions.empty() && !results.verification.empty()
                                     ? "Verification report"
                                     : "Verdict report",
                        .without_scripts = text_without_scripts(results),
                        .script = concatenated(report_scripts),
                        .data = dump(data)});
}

}  // namespace judge::report
