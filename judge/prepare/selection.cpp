#include "prepare/selection.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/error.hpp"

namespace judge::prepare {
namespace {

const Group* innermost_group(const Group* group, std::size_t test) {
    for (const Group& subgroup : group->subgroups) {
        if (subgroup.first_test <= test && test < subgroup.end_test)
            return innermost_group(&subgroup, test);
    }
    return group;
}

// It scores its one test as the whole group would have.
Group group_for_one_test(const Group& whole, std::size_t place) {
    Group own{whole.name, place, place + 1, {}, whole.scorer, whole.subtask};
    const std::size_t count = whole.end_test - whole.first_test;
    if (own.subtask.max_score && own.subtask.aggregation == Subtask::ScoreAggregation::sum)
        *own.subtask.max_score /= static_cast<double>(count);
    if (count > 1) own.scorer.most_score = ScorerSettings().most_score;
    return own;
}

[[noreturn]] void refuse_pattern(const std::string& pattern, const Problem& problem) {
    Strings names;
    for (const Test& test : problem.tests) names.push_back(test.name);
    throw InputError("--test", "'" + pattern + "' fits no test of " + problem.id,
                     suggest(pattern, names, "Its tests are " + list_some(names, 8)));
}

}  // namespace

bool is_meant_by(const std::string& pattern, const std::string& name, const fs::path& file) {
    std::error_code ignored;
    if (fs::equivalent(pattern, file, ignored)) return true;
    const std::string glob = pattern.substr(0, pattern.find_last_not_of('/') + 1);
    for (std::size_t start = 0;;) {
        const std::string rest = name.substr(start);
        if (rest == glob || ::fnmatch(glob.c_str(), rest.c_str(), FNM_LEADING_DIR) == 0)
            return true;
        start = name.find('/', start);
        if (start++ == std::string::npos) return false;
    }
}

std::vector<std::size_t> chosen_tests(const Problem& problem, const TestChoice& choice) {
    std::set<std::size_t> chosen;
    const auto add_those = [&](const auto& fits) {
        bool any = false;
        for (std::size_t index = 0; index < problem.tests.size(); ++index) {
            if (!fits(problem.tests[index])) continue;
            chosen.insert(index);
            any = true;
        }
        return any;
    };
    if (choice.samples && !add_those([](const Test& test) { return test.sample; })) {
        throw InputError("--samples", problem.id + " has no samples",
                         problem.format == Format::plain
                             ? "Name a test sample1 or example, or choose tests with --test"
                             : "Choose tests with --test");
    }
    for (const std::string& pattern : choice.patterns) {
        const auto fits = [&pattern](const Test& test) {
            return is_meant_by(pattern, test.name, test.input);
        };
        if (!add_those(fits)) refuse_pattern(pattern, problem);
    }
    return {chosen.begin(), chosen.end()};
}

void keep_only(const std::vector<std::size_t>& tests, Problem& problem) {
    std::vector<Test> kept;
    Group root{.end_test = tests.size()};
    for (const std::size_t test : tests) {
        root.subgroups.push_back(
            group_for_one_test(*innermost_group(&problem.root, test), kept.size()));
        kept.push_back(problem.tests.at(test));
    }
    problem.tests_left_out = problem.tests.size() - kept.size();
    for (std::size_t test = 0; test < problem.tests.size(); ++test) {
        if (!std::ranges::binary_search(tests, test))
            problem.other_tests.push_back(problem.tests[test]);
    }
    problem.tests = std::move(kept);
    problem.root = std::move(root);
    problem.solvers.clear();
}

}  // namespace judge::prepare
