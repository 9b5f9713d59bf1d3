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
    std::map<std::string, std::size_t> counts;
    std::size_t most = 0;
    for (const std::size_t index : own.tests) {
        const Test& test = problem.tests[index];
        Key key;
        prepare::add_validation_settings(
            test, key.add_all(test.checker_arguments).add_numbers(test.files.size()));
        if (const std::size_t count = ++counts[key.hex()]; count >= most) {
            most = count;
            own.pattern = test;
        }
        own.largest_bytes = std::max(own.largest_bytes, input_bytes_of(test));
    }
    if (own.name.empty()) own.name = "the tests";
    groups.push_back(std::move(own));
}

}  // namespace

InputGroup InputGroup::joined_by(InputGroup later) const {
    // Sizes that differ by little tell nothing.
    if (largest_bytes > 2 * later.largest_bytes) later.pattern = pattern;
    later.largest_bytes = std::max(largest_bytes, later.largest_bytes);
    later.is_merged = true;
    later.name = name + ", " + later.name;
    later.tests.insert(later.tests.begin(), tests.begin(), tests.end());
    return later;
}

Test InputGroup::test_with(const Bytes& input, const Bytes& answer) const {
    Test test = pattern;
    test.given = {input, answer};
    return test;
}

std::uint64_t input_bytes_of(const Test& test) {
    return fs::is_regular_file(test.input) ? fs::file_size(test.input) : 0;
}

bool are_graded_alike(const Test& left, const Test& right) {
    return left.arguments == right.arguments && left.checker_arguments == right.checker_arguments &&
           left.checker == right.checker && left.files == right.files;
}

std::vector<InputGroup> group_inputs(const Problem& problem) {
    std::vector<InputGroup> apart;
    add_own_tests(problem.root, problem, std::ranges::all_of(problem.tests, &Test::sample), apart);
    // Formats order `group10` before `group2`.
    if (problem.is_icpc()) std::ranges::stable_sort(apart, natural_less, &InputGroup::name);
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
