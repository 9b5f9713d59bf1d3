// Scores a submission whose results the test dictates, so that nothing is run.
#pragma once

#include "grade/checking.hpp"
#include "grade/scoring/scoring.hpp"
#include "support/catch.hpp"

namespace judge::fixtures {

/// A script has a word for each test, which is what its checker says: `WA`, `AC:15` for 15 points,
/// `AC:0.5x` for half of the test's, or `AC:?` for a score that cannot be read.
class ScriptedResults final : public grade::ResultSource {
public:
    ScriptedResults(const Problem& problem, const std::string& script)
        : problem_(problem), words_(split_words(script)) {
        REQUIRE(words_.size() == problem.tests.size());
    }

    TestResult take(std::size_t test) override {
        if (test < next_) FAIL_CHECK("a test is taken out of order, or after it was dropped");
        next_ = test + 1;
        TestResult result = result_of(split(words_.at(test), ':'));
        grade::settle_score(problem_, problem_.tests[test], result);
        return result;
    }

    void drop(std::size_t /*first*/, std::size_t end) override { next_ = std::max(next_, end); }

private:
    static TestResult result_of(const Strings& parts) {
        TestResult result;
        for (const Status status : submission_statuses) {
            if (parts.front() == name_of(status)) result.status = status;
        }
        if (result.status != Status::ac) result.message = about_test("expected 1");
        if (parts.size() == 1) return result;
        result.score_is_share = parts.back().ends_with('x');
        result.score = parse_number(replace_all(parts.back(), "x", ""));
        if (!result.score) result.score_fault = for_anyone("wrote no number");
        return result;
    }

    const Problem& problem_;
    Strings words_;
    std::size_t next_ = 0;
};

inline Verdict scripted_verdict(const Problem& problem, const std::string& script, bool all_tests,
                                const grade::Scorer& scorer = {}) {
    Verdict verdict;
    grade::list_as_skipped(problem, verdict);
    ScriptedResults results(problem, script);
    grade::score_submission(problem, results, scorer, all_tests, verdict);
    return verdict;
}

/// Of a verdict or a group: `WA 30/100`, or `AC -/-` where there are no scores.
std::string standing_of(const auto& result) {
    const auto text = [](std::optional<double> score) {
        return score ? format_number(*score) : "-";
    };
    return name_of(result.status) + (" " + text(result.score)) + "/" + text(result.max_score);
}

/// Such as `AC WA SKIP`.
inline std::string test_statuses(const Verdict& verdict) {
    Strings names;
    for (const TestResult& test : verdict.tests) names.emplace_back(name_of(test.status));
    return join(names, " ");
}

/// Such as `secret WA 0/100, secret/a WA 0/10`.
inline std::string group_standings(const Verdict& verdict) {
    Strings texts;
    for (const GroupResult& group : verdict.groups)
        texts.push_back(group.name + " " + standing_of(group));
    return join(texts, ", ");
}

/// The verdict, which running every test must not change.
inline Verdict play_script(const Problem& problem, const std::string& script,
                           const grade::Scorer& scorer = {}) {
    CAPTURE(script);
    Verdict verdict = scripted_verdict(problem, script, false, scorer);
    const Verdict thorough = scripted_verdict(problem, script, true, scorer);
    CHECK(standing_of(thorough) + thorough.message.jury ==
          standing_of(verdict) + verdict.message.jury);
    CHECK_THAT(test_statuses(thorough), !contains("SKIP"));
    return verdict;
}

struct Scenario {
    std::string script;
    std::string standing;
    /// The tests' statuses. If empty, they are not checked.
    std::string statuses;
    /// Part of the verdict's message.
    std::string phrase;
};

inline void check_scenarios(const Problem& problem, const std::vector<Scenario>& scenarios) {
    for (const Scenario& scenario : scenarios) {
        CAPTURE(scenario.script);
        const Verdict verdict = play_script(problem, scenario.script);
        CHECK(standing_of(verdict) == scenario.standing);
        if (!scenario.statuses.empty()) CHECK(test_statuses(verdict) == scenario.statuses);
        if (!scenario.phrase.empty()) CHECK_THAT(verdict.message.jury, contains(scenario.phrase));
    }
}

}  // namespace judge::fixtures
