#include "report/comparison.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "base/log.hpp"
#include "report/phrases.hpp"
#include "report/standings.hpp"
#include "report/table.hpp"

namespace judge::report {
namespace {

// The last part counts those that are alike in the others, as when several files are read.
using ResultKey = std::tuple<std::string, std::string, std::string, std::size_t>;

// Each as a change from nothing.
std::map<ResultKey, VerdictChange> results_by_key(const Results& results) {
    std::map<ResultKey, VerdictChange> all;
    std::map<ResultKey, std::size_t> uses;
    const auto add = [&](const VerdictChange& result, bool has_own_id) {
        ResultKey key{result.id, result.author, has_own_id ? "" : result.problem, 0};
        std::get<std::size_t>(key) = uses[key]++;
        all.emplace(std::move(key), result);
    };
    for (const Submission& one : results.submissions) {
        for (const std::string& caveat : caveats_of(one.verdict))
            log::warning(one.name() + " is compared, though " + caveat);
        add({one.name(), one.author, one.verdict.problem, {}, {outcome_of(one), one.verdict.score}},
            !one.id.empty());
    }
    for (const ProblemReport& report : results.verification) {
        for (const SolverResult& one : report.solvers) {
            if (one.unchecked.any())
                log::warning(one.solver + " is compared, though " + caveat_of(one.unchecked));
            add({one.solver,
                 "",
                 report.problem,
                 {},
                 {name_of(one.verdict.status), one.verdict.score}},
                false);
        }
    }
    return all;
}

// An entry that could not be graded may have no problem, or a mistyped one.
bool are_on_one_problem(const VerdictChange& left, const VerdictChange& right) {
    return left.problem == right.problem || left.after.outcome == unusable_outcome ||
           right.after.outcome == unusable_outcome;
}

bool are_alike(const VerdictChange::Side& left, const VerdictChange::Side& right) {
    return left.outcome == right.outcome && left.score.has_value() == right.score.has_value() &&
           !falls_short(left.score, right.score) && !falls_short(right.score, left.score);
}

}  // namespace

Comparison compare_results(const Results& baseline, const Results& results) {
    std::map<ResultKey, VerdictChange> earlier = results_by_key(baseline);
    Comparison comparison;
    for (auto& [key, change] : results_by_key(results)) {
        const auto old = earlier.find(key);
        if (old != earlier.end() && are_on_one_problem(old->second, change)) {
            ++comparison.compared;
            change.before = old->second.after;
            earlier.erase(old);
        }
        if (!are_alike(change.before, change.after))
            comparison.changes.push_back(std::move(change));
    }
    for (auto& [key, gone] : earlier) {
        std::swap(gone.before, gone.after);
        comparison.changes.push_back(std::move(gone));
    }
    std::ranges::stable_sort(comparison.changes, natural_less, &VerdictChange::id);
    std::ranges::stable_sort(comparison.changes, natural_less, &VerdictChange::author);
    std::ranges::stable_partition(comparison.changes, &VerdictChange::is_in_both);
    return comparison;
}

std::string side_text(const VerdictChange::Side& side) {
    if (side.outcome.empty()) return "absent";
    return side.outcome + (side.score ? " " + format_number(*side.score) : "");
}

std::string summary_of(const Comparison& comparison) {
    std::set<std::string> authors;
    std::size_t changed = 0;
    std::size_t added = 0;
    for (const VerdictChange& change : comparison.changes) {
        added += change.before.outcome.empty() ? 1 : 0;
        changed += change.is_in_both() ? 1 : 0;
        if (change.is_in_both() && !change.author.empty()) authors.insert(change.author);
    }
    const std::size_t gone = comparison.changes.size() - changed - added;
    return std::to_string(changed) + " of " + counted(comparison.compared, "result") + " changed" +
           (authors.empty() ? "" : ", for " + counted(authors.size(), "author")) +
           (added > 0 ? "; " + std::to_string(added) + " not in the baseline" : "") +
           (gone > 0 ? "; " + std::to_string(gone) + " only in the baseline" : "") + ".";
}

std::string as_text(const Comparison& comparison) {
    Table table("lllll");
    table.add({"submission", "author", "problem", "before", "after"});
    for (const VerdictChange& change : comparison.changes) {
        table.add({change.id, change.author, change.problem, side_text(change.before),
                   side_text(change.after)});
    }
    return (comparison.changes.empty() ? "" : table.text() + "\n") + summary_of(comparison) + "\n";
}

void add_changes(const Comparison& comparison, Json& document) {
    const auto outcome = [](const VerdictChange::Side& side) {
        return side.outcome.empty() ? Json() : Json(side.outcome);
    };
    for (const char* list : {"changes", "added", "removed"}) document[list] = Json::array();
    for (const VerdictChange& change : comparison.changes) {
        const char* list = change.is_in_both()             ? "changes"
                           : change.before.outcome.empty() ? "added"
                                                           : "removed";
        document[list].push_back({{"id", change.id},
                                  {"author", change.author},
                                  {"problem", change.problem},
                                  {"before", outcome(change.before)},
                                  {"after", outcome(change.after)},
                                  {"score_before", json_number(change.before.score)},
                                  {"score_after", json_number(change.after.score)}});
    }
}

}  // namespace judge::report
