#include "verify/strength/input_groups.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "prepare/validators.hpp"

namespace judge::verify {
namespace {

void add_own_tests(const Group& group, const Problem& problem, bool with_samples,
                   std::vector<InputGroup>& groups) {
    InputGroup own{escape_line(group.name)};
    for_each_child(
        group,
        [&](std::size_t test) {
            if (with_samples || !problem.tests[test].sample) own.tests.push_back(test);
        },
        [&](const Group& inner) { add_own_tests(inner, problem, with_samples, groups); });
    if (own.tests.empty()) return;
    own.pattern = problem.tests[own.tests.back()];
    if (own.name.empty()) own.name = "the tests";
    groups.push_back(std::move(own));
}

}  // namespace

InputGroup InputGroup::joined_by(InputGroup later) const {
    later.name = name + ", " + later.name;
    later.tests.insert(later.tests.begin(), tests.begin(), tests.end());
    return later;
}

Test InputGroup::test_with(const Bytes& input, const Bytes& answer) const {
    Test test = pattern;
    test.given = {input, answer};
    return test;
}

std::vector<InputGroup> group_inputs(const Problem& problem) {
    std::vector<InputGroup> apart;
    add_own_tests(problem.root, problem, std::ranges::all_of(problem.tests, &Test::sample), apart);
    std::ranges::sort(apart, {}, [](const InputGroup& group) { return group.tests.back(); });
    std::vector<InputGroup> groups;
    for (InputGroup& group : apart) {
        const auto alike = std::ranges::find_if(groups, [&group](const InputGroup& other) {
            return prepare::are_validated_alike(other.pattern, group.pattern);
        });
        if (alike != groups.end()) {
            group = alike->joined_by(group);
            groups.erase(alike);
        }
        groups.push_back(std::move(group));
    }
    // Where every test must pass, a sample that reaches a bound serves as well as any other test.
    for (std::size_t test = 0; test < problem.tests.size() && !problem.scored; ++test) {
        for (InputGroup& group : groups) {
            if (problem.tests[test].sample && !group.pattern.sample &&
                prepare::are_validated_alike(problem.tests[test], group.pattern))
                group.tests.push_back(test);
        }
    }
    return groups;
}

}  // namespace judge::verify
