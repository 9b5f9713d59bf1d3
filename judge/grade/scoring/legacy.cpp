#include "grade/scoring/legacy.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "grade/scoring/score.hpp"

namespace judge::grade {
namespace {

using GroupOutcomes = std::vector<GroupOutcome>;

std::string last_of(const Strings& flags, const Strings& modes) {
    const auto found = std::find_first_of(flags.rbegin(), flags.rend(), modes.begin(), modes.end());
    return found != flags.rend() ? *found : modes.front();
}

GroupOutcome default_verdict(const GroupOutcomes& children, const Strings& flags) {
    const std::string mode = last_of(flags, {"worst_error", "first_error", "always_accept"});
    const auto accepted = [](const GroupOutcome& child) { return child.status == Status::ac; };
    if (mode == "always_accept" || std::all_of(children.begin(), children.end(), accepted) ||
        (has(flags, "accept_if_any_accepted") &&
         std::any_of(children.begin(), children.end(), accepted))) {
        return {};
    }
    if (mode == "first_error") return *std::find_if_not(children.begin(), children.end(), accepted);
    const auto severity = [](const GroupOutcome& child) {
        constexpr std::array mildest_first{Status::ac,  Status::wa,  Status::ole,
                                           Status::tle, Status::mle, Status::rte};
        return std::find(mildest_first.begin(), mildest_first.end(), child.status) -
               mildest_first.begin();
    };
    return *std::max_element(
        children.begin(), children.end(),
        [&](const auto& left, const auto& right) { return severity(left) < severity(right); });
}

double default_score(const GroupOutcomes& children, const Strings& flags) {
    std::vector<double> scores;
    for (const GroupOutcome& child : children) scores.push_back(child.score);
    if (scores.empty()) return 0;
    const std::string mode = last_of(flags, {"sum", "avg", "min", "max"});
    if (mode == "min") return *std::min_element(scores.begin(), scores.end());
    if (mode == "max") return *std::max_element(scores.begin(), scores.end());
    const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
    return tidy_score(mode == "avg" ? sum / static_cast<double>(scores.size()) : sum);
}

// Scorers know four verdicts.
Status coarse(Status status) {
    return status == Status::mle ? Status::rte : status == Status::ole ? Status::wa : status;
}

GroupOutcome ask_scorer(const Scorer& scorer, const GroupOutcomes& children, const Strings& flags) {
    std::string input;
    for (const GroupOutcome& child : children)
        input += name_of(coarse(child.status)) + (" " + format_number(child.score)) + "\n";
    const std::string printed = scorer(flags, input);
    const Strings words = split_words(printed);
    const auto score = parse_number(words.size() == 2 ? words[1] : "");
    for (const Status status : {Status::ac, Status::wa, Status::rte, Status::tle}) {
        if (!score || words[0] != name_of(status)) continue;
        for (const GroupOutcome& child : children) {
            if (coarse(child.status) == status) return {child.status, *score, child.cause};
        }
        return {status, *score};
    }
    throw JudgeError(for_anyone("the grader printed ") +
                     for_jury_or("'" + escape_line(shorten(printed, 80)) + "'", "something") +
                     for_anyone(" in place of a verdict (AC, WA, RTE or TLE) and a score"));
}

// The format states no such thing, so it is given only where the settings leave no doubt.
std::optional<double> most_for(const TestResult& result, const Group& group,
                               const Problem& problem) {
    const ScorerSettings& settings = group.scorer;
    if (problem.lower_is_better) return std::nullopt;
    const bool follows_the_settings =
        result.score ? result.score_is_share
                     : result.status == Status::ac || problem.compares_by_default();
    if (follows_the_settings) return settings.accept_score;
    const bool is_a_part = last_of(settings.flags, {"sum", "avg", "min", "max"}) == "sum" &&
                           group.end_test - group.first_test > 1;
    if (settings.custom || is_a_part || !std::isfinite(settings.most_score)) return std::nullopt;
    return settings.most_score;
}

class LegacyScorer {
public:
    LegacyScorer(const Problem& problem, ResultCollector& collector, const Scorer& custom)
        : problem_(problem), collector_(collector), custom_(custom) {}

    GroupOutcome aggregate(const Group& group) {
        const GroupOutcomes children = gather(group);
        const ScorerSettings& settings = group.scorer;
        GroupOutcome outcome;
        if (settings.custom) {
            outcome = ask_scorer(custom_, children, settings.flags);
        } else {
            outcome = default_verdict(children, settings.flags);
            outcome.score = default_score(children, settings.flags);
        }
        // The format ignores a scorer's score for a rejected group.
        if (outcome.status != Status::ac) outcome.score = settings.reject_score;
        if (problem_.scored) check_range(group, outcome);
        GroupResult& result = collector_.result_of(group);
        result.status = outcome.status;
        if (problem_.scored) result.score = outcome.score;
        return outcome;
    }

private:
    GroupOutcomes gather(const Group& group) {
        const bool ignores_sample =
            group.name.empty() && !group.scorer.custom && has(group.scorer.flags, "ignore_sample");
        GroupOutcomes children;
        bool stopped = false;
        const auto add = [&](const GroupOutcome& child, std::size_t end) {
            children.push_back(child);
            stopped = child.status != Status::ac && group.scorer.stop_on_reject;
            if (stopped) collector_.pass_over(end, group.end_test);
        };
        for_each_child(
            group,
            [&](std::size_t test) {
                if (stopped) return;
                add(score_legacy_test(problem_, collector_, test, group), test + 1);
            },
            [&](const Group& subgroup) {
                if (stopped) return;
                const GroupOutcome child = aggregate(subgroup);
                if (ignores_sample && subgroup.name == "sample") return;
                add(child, subgroup.end_test);
            });
        return children;
    }

    static void check_range(const Group& group, const GroupOutcome& outcome) {
        const ScorerSettings& settings = group.scorer;
        const bool outside = exceeds(outcome.score, settings.most_score) ||
                             exceeds(-outcome.score, -settings.least_score);
        if (outcome.status != Status::ac || !outside) return;
        throw JudgeError(for_anyone((group.name.empty() ? "data" : group.name) + ": its score") +
                         for_jury(" of " + format_number(outcome.score)) +
                         for_anyone(" is outside the range in testdata.yaml"));
    }

    const Problem& problem_;
    ResultCollector& collector_;
    const Scorer& custom_;
};

}  // namespace

GroupOutcome score_legacy_test(const Problem& problem, ResultCollector& collector, std::size_t test,
                               const Group& group) {
    const ScorerSettings& settings = group.scorer;
    TestResult& result = collector.take(test);
    const bool accepted = result.status == Status::ac;
    double score = accepted ? settings.accept_score : settings.reject_score;
    if (problem.scored) {
        if (!result.score_fault.empty()) collector.blame_checker(result, result.score_fault);
        if (result.score)
            score = *result.score * (result.score_is_share ? settings.accept_score : 1);
        result.max_score = most_for(result, group, problem);
        result.score = score;
    }
    return {result.status, score, accepted ? nullptr : &result};
}

GroupOutcome score_legacy(const Problem& problem, ResultCollector& collector,
                          const Scorer& custom) {
    return LegacyScorer(problem, collector, custom).aggregate(problem.root);
}

}  // namespace judge::grade
