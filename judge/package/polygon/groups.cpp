#include "package/polygon/groups.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/error.hpp"

namespace judge::package {
namespace {

// Some juries give each test of a complete group all of the group's points.
bool add_up(const std::vector<Test>& tests, double total, double points) {
    return std::abs(total - points) < 0.01 ||
           std::ranges::all_of(tests, [points](const Test& test) { return test.points == points; });
}

class Arranger {
public:
    Arranger(const std::vector<PolygonGroup>& declared, const Strings& memberships,
             const std::string& origin, Problem& problem)
        : origin_(origin), problem_(problem) {
        for (const PolygonGroup& group : declared) declared_[group.name] = group;
        for (std::size_t test = 0; test < memberships.size(); ++test) {
            members_[memberships[test]].push_back(std::move(problem.tests[test]));
        }
        problem.tests.clear();
    }

    void place(const std::string& name) {
        if (placed_.contains(name)) return;
        if (!open_.insert(name).second || open_.size() > deepest_chain) {
            throw InputError(origin_, "the group '" + name + "' depends on itself",
                             "Mend its dependencies");
        }
        const PolygonGroup& rules = declared_[name];
        Group group{.name = name};
        for (const std::string& dependency : rules.dependencies) {
            if (!members_.contains(dependency)) {
                throw InputError(
                    origin_,
                    "the group '" + name + "' depends on '" + dependency + "', which has no tests",
                    "Mend its dependencies");
            }
            place(dependency);
            group.subtask.requires_groups.push_back(dependency);
        }
        add_tests(rules, group);
        problem_.root.subtask.max_score =
            problem_.root.subtask.max_score.value_or(0) + *group.subtask.max_score;
        if (!name.empty()) problem_.root.subgroups.push_back(std::move(group));
        placed_.insert(name);
        open_.erase(name);
    }

private:
    static constexpr std::size_t deepest_chain = 1000;

    void add_tests(const PolygonGroup& rules, Group& group) {
        group.first_test = problem_.tests.size();
        double total = 0;
        for (const Test& test : members_[group.name]) total += test.points.value_or(0);
        // Where only the group has points, each of its tests must earn them.
        const bool points_are_shared = rules.complete && rules.points > 0 && total == 0;
        if (rules.complete && rules.points > 0 && total > 0 &&
            !add_up(members_[group.name], total, *rules.points)) {
            problem_.warnings.push_back(origin_ + ": the group " + group.name + " is worth " +
                                        format_number(*rules.points) +
                                        ", but its tests add up to " + format_number(total) +
                                        ". The group's figure is used.");
        }
        for (Test& test : members_[group.name]) {
            test.is_worth_nothing = test.points.value_or(0) == 0 && !points_are_shared;
            // In a complete group, a test with no points of its own stands for all of the group's.
            if (rules.complete && test.points == 0) test.points.reset();
            if (!rules.complete && !test.points) test.points = 0;
            problem_.tests.push_back(std::move(test));
        }
        group.end_test = problem_.tests.size();
        group.subtask.aggregation =
            rules.complete ? Subtask::ScoreAggregation::min : Subtask::ScoreAggregation::sum;
        group.subtask.max_score = rules.complete && rules.points > 0 ? rules.points : total;
    }

    const std::string& origin_;
    Problem& problem_;
    std::map<std::string, PolygonGroup> declared_;
    std::map<std::string, std::vector<Test>> members_;
    std::set<std::string> open_;
    std::set<std::string> placed_;
};

// Without points the order of the tests decides, so groups are shown only if they keep to it.
void list_consecutive_groups(const Strings& memberships, Group& root) {
    std::set<std::string> seen;
    for (std::size_t test = 0; test < memberships.size(); ++test) {
        const std::string& name = memberships[test];
        if (name.empty()) continue;
        if (test == 0 || memberships[test - 1] != name) {
            if (!seen.insert(name).second) return root.subgroups.clear();
            root.subgroups.push_back({.name = name, .first_test = test});
        }
        root.subgroups.back().end_test = test + 1;
    }
}

bool has_points(const PolygonTestset& testset) {
    const auto is_worth_some = [](const auto& part) { return part.points > 0; };
    return std::ranges::any_of(testset.groups, is_worth_some) ||
           std::ranges::any_of(testset.tests, is_worth_some);
}

void drop_points(PolygonTestset& testset) {
    for (PolygonGroup& group : testset.groups) group.points = 0;
    for (Test& test : testset.tests) test.points = 0;
}

// A test keeps 0 points only if it repeats another, and so must not add to the checker's total.
void leave_points_to_the_checker(PolygonTestset& testset, bool has_main) {
    const bool repeats = has_main && has({"pretests", "preliminary", "samples"}, testset.name);
    for (Test& test : testset.tests) {
        test.is_worth_nothing = test.points == 0;
        test.points = repeats ? std::optional(0.0) : std::nullopt;
    }
}

// Each testset has groups of its own, which may share their names with another's.
void qualify_groups(PolygonTestset& testset) {
    const auto qualify = [&testset](std::string& group) {
        group = testset.name + (group.empty() ? "" : "-" + group);
    };
    std::ranges::for_each(testset.memberships, qualify);
    for (PolygonGroup& group : testset.groups) {
        qualify(group.name);
        std::ranges::for_each(group.dependencies, qualify);
    }
}

}  // namespace

void arrange_polygon_tests(std::vector<PolygonTestset> testsets, const std::string& origin,
                           Problem& problem) {
    // The other testsets then repeat its tests, and their points would count twice.
    const auto main = std::ranges::find(testsets, "tests", &PolygonTestset::name);
    const bool main_scores = main != testsets.end() && has_points(*main);
    problem.scored = std::ranges::any_of(testsets, has_points);
    std::vector<PolygonGroup> declared;
    Strings memberships;
    for (PolygonTestset& testset : testsets) {
        if (testset.name != "tests" && main_scores && has_points(testset)) {
            drop_points(testset);
            problem.assumptions.push_back(
                origin + ": the testset " + testset.name +
                " counts for the verdict, but only 'tests' for the score.");
        }
        if (testset.name != "tests" && testsets.size() > 1) qualify_groups(testset);
        if (!problem.scored) leave_points_to_the_checker(testset, main != testsets.end());
        std::ranges::move(testset.tests, std::back_inserter(problem.tests));
        std::ranges::move(testset.groups, std::back_inserter(declared));
        append(memberships, testset.memberships);
    }
    problem.root.end_test = problem.tests.size();
    if (!problem.scored) return list_consecutive_groups(memberships, problem.root);

    problem.aggregation = Aggregation::subtasks;
    Arranger arranger(declared, memberships, origin, problem);
    for (const std::string& name : memberships) arranger.place(name);
}

}  // namespace judge::package
