// The HTML report's data. page/report.js draws it, and only what is on show.
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "base/encoding.hpp"
#include "model/json.hpp"
#include "report/formats.hpp"
#include "report/page.hpp"
#include "report/phrases.hpp"
#include "report/standings.hpp"
#include "report/verification_text.hpp"

namespace judge::report {
namespace {

constexpr std::string_view page_script =
#include "report.js.inc"
    ;

/// A verdict's JSON, but with each test as `[name, verdict, ms, KiB, the rest]`, and with texts
/// that repeat given by their place in one list.
class Packer {
public:
    explicit Packer(std::size_t submissions) : most_shown_(submissions > 500 ? 2 : 20) {}

    Json pack(const Verdict& verdict) {
        Verdict head = verdict;
        head.tests.clear();
        head.compile.output = shorten(head.compile.output, most_shown_ * 2 * kib);
        Json tests = Json::array();
        std::size_t failures = 0;
        std::size_t pictures = 0;
        for (const TestResult& test : verdict.tests) {
            tests.push_back(pack(test, test.has_failed()
                                           ? ++failures <= most_shown_
                                           : !test.image.empty() && ++pictures <= most_shown_));
        }
        const auto wait = verdict.longest_wait(0, verdict.tests.size());
        Json json = json_of(head);
        json["packed"] = std::move(tests);
        json["waited_ms"] = wait ? json_number(to_milliseconds(*wait)) : Json();
        json["slowest_ms"] = json_number(to_milliseconds(verdict.slowest_time()));
        json["largest_kib"] = verdict.largest_memory_bytes() / kib;
        return json;
    }

    const Json& shared_texts() const { return texts_; }

private:
    std::size_t share(Json json) {
        const auto [place, is_new] = places_.try_emplace(dump(json), texts_.size());
        if (is_new) texts_.push_back(std::move(json));
        return place->second;
    }

    Json pack(const TestResult& test, bool in_full) {
        Json rest = Json::object();
        if (!test.message.empty())
            rest["message"] = in_full ? test.message.jury : shorten(test.message.jury, 200);
        if (in_full && !test.team_message.empty() && test.team_message != test.message.jury)
            rest["team_message"] = test.team_message;
        if (test.score) rest["score"] = json_number(test.score);
        if (!test.metrics.empty()) rest["metrics"] = parse_json(test.metrics);
        if (in_full && !test.image.empty()) rest["image"] = test.image;
        if (in_full && test.excerpts) rest["excerpts"] = json_of(*test.excerpts);
        return Json::array({share(test.name), name_of(test.status),
                            json_number(std::round(to_milliseconds(test.time) * 10) / 10),
                            test.memory_bytes / kib, share(std::move(rest))});
    }

    std::size_t most_shown_;
    Json texts_ = Json::array();
    std::unordered_map<std::string, std::size_t> places_;
};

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

Json packed_report(const ProblemReport& report, Packer& packer) {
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
                             .changes = report.changes,
                             .lost_tests = report.lost_tests};
    Json json = json_of(head);
    json["solvers"] = std::move(solvers);
    json["range"] = describe(report.time_range);
    return json;
}

std::string summary_of(const Results& results) {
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
    Packer packer(results.submissions.size());
    Json submissions = Json::array();
    for (const Submission& submission : results.submissions) {
        Json& json = submissions.emplace_back(submission.error.empty()
                                                  ? packer.pack(submission.verdict)
                                                  : Json{{"problem", submission.verdict.problem},
                                                         {"verdict", outcome_of(submission)},
                                                         {"message", submission.error}});
        json["id"] = submission.name();
        json["author"] = submission.author;
        json["solved"] = is_solved(submission);
    }
    Json problems = Json::array();
    for (const ProblemReport& report : results.verification)
        problems.push_back(packed_report(report, packer));
    // Every key first, since adding one would copy the submissions.
    Json data{{"submissions", nullptr},
              {"problems", std::move(problems)},
              {"standings", standings_json(standings_of(results.submissions))},
              {"shared", packer.shared_texts()}};
    data["submissions"] = std::move(submissions);
    return as_html(
        Page{.title = results.submissions.empty() ? "Verification report" : "Verdict report",
             .without_scripts = summary_of(results),
             .script = std::string(page_script),
             .data = dump(data)});
}

}  // namespace judge::report
