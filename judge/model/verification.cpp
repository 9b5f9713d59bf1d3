#include "model/verification.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace judge {
namespace {

Json json_of(const Finding& finding) {
    Json json{{"severity", name_of(finding.severity)},
              {"code", finding.code},
              {"subject", finding.subject},
              {"file", finding.file},
              {"message", finding.message}};
    if (finding.witness) json["witness"] = json_of(*finding.witness);
    return json;
}

Json json_of(const SolverResult& result) {
    Json json = json_of(result.verdict);
    json["solver"] = result.solver;
    json["expected"] = result.expected;
    json["as_expected"] = result.as_expected;
    json["cached"] = result.cached();
    if (const Unchecked& unchecked = result.unchecked; unchecked.any()) {
        json["not_checked"] = {{"tests", unchecked.tests},
                               {"verdict", unchecked.verdict},
                               {"score", unchecked.score},
                               {"margin", unchecked.margin}};
    }
    return json;
}

Json json_of(const Change& change) {
    return {{"solver", change.solver}, {"before", change.before}, {"after", change.after}};
}

Json json_of(const std::optional<SolverTime>& bound) {
    if (!bound) return nullptr;
    return {{"solver", bound->solver},
            {"time_ms", json_number(to_milliseconds(bound->time))},
            {"stopped", bound->stopped}};
}

Json json_of(const std::optional<RecommendedLimit>& limit) {
    if (!limit) return nullptr;
    return {{"time_ms", json_number(to_milliseconds(limit->time))},
            {"accepted_margin", json_number(limit->margins.accepted)},
            {"too_slow_margin", json_number(limit->margins.too_slow)}};
}

template <typename Item>
Json json_of_each(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(json_of(item));
    return list;
}

}  // namespace

Json json_of(const ProblemReport& report) {
    Json json{{"problem", report.problem},
              {"path", report.path},
              {"ok", report.ok},
              {"findings", json_of_each(report.findings)},
              {"time_range",
               {{"slowest_accepted", json_of(report.time_range.slowest_accepted)},
                {"fastest_too_slow", json_of(report.time_range.fastest_too_slow)}}},
              {"recommended_limit", json_of(report.time_range.recommended)},
              {"changes", json_of_each(report.changes)},
              {"lost_tests", report.lost_tests},
              {"lost_solvers", report.lost_solvers},
              {"submissions", json_of_each(report.solvers)}};
    if (report.strength) json["strength"] = json_of(*report.strength);
    if (report.quick) json["quick"] = true;
    return json;
}

std::string describe(const Unchecked& unchecked) {
    Strings parts;
    if (unchecked.tests > 0)
        parts.push_back(std::to_string(unchecked.tests) +
                        (unchecked.tests == 1 ? " test" : " tests"));
    if (unchecked.verdict) parts.emplace_back("which verdict comes first");
    if (unchecked.score) parts.emplace_back("its score");
    if (unchecked.margin) parts.emplace_back("its time margin");
    if (parts.size() < 2) return join(parts, "");
    const std::string last = parts.back();
    parts.pop_back();
    return join(parts, ", ") + " and " + last;
}

std::string caveat_of(const Unchecked& unchecked) {
    return "--quick did not check " + describe(unchecked);
}

bool SolverResult::cached() const {
    const auto any_with = [this](bool cached) {
        return std::ranges::any_of(verdict.tests, [cached](const TestResult& test) {
            return test.status != Status::skip && test.cached.value_or(false) == cached;
        });
    };
    return any_with(true) && !any_with(false);
}

std::size_t ProblemReport::count(Severity severity) const {
    return static_cast<std::size_t>(std::ranges::count(findings, severity, &Finding::severity));
}

bool ProblemReport::is_partial() const {
    return std::ranges::any_of(solvers, &Unchecked::any, &SolverResult::unchecked);
}

bool is_ok(const Verification& verification) {
    return std::ranges::all_of(verification, &ProblemReport::ok);
}

std::string to_json(const Verification& verification) {
    return dump({{"schema", schema_version},
                 {"ok", is_ok(verification)},
                 {"problems", json_of_each(verification)}});
}

}  // namespace judge
