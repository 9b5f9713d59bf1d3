#include "verify/audit/data.hpp"

#include <algorithm>

namespace judge::verify {
namespace {

void check_encodings(VerifyContext& context) {
    std::set<std::string> seen;
    for (const Test& test : context.problem.tests) {
        for (const fs::path& file : {test.input, test.answer, test.output}) {
            const Digest& digest = context.digests.of(file);
            if (digest.oddity.empty() || !seen.insert(digest.inode).second) continue;
            context.findings.warning(
                "text-encoding", {test.name, file},
                with_remedy((file == test.input ? "its input " : "its answer ") + digest.oddity,
                            "Save it as UTF-8 with LF line ends and no byte-order mark, or pass "
                            "--raw-tests if it is meant so"));
        }
    }
}

const Group& group_of(const Test& test, const Problem& problem) {
    const auto index = static_cast<std::size_t>(&test - problem.tests.data());
    const auto holds_it = [index](const Group& group) {
        return group.first_test <= index && index < group.end_test;
    };
    for (const Group* group = &problem.root;;) {
        const auto inner = std::ranges::find_if(group->subgroups, holds_it);
        if (inner == group->subgroups.end()) return *group;
        group = &*inner;
    }
}

// The answer counts only where it holds an interactor's secret, and the input may be empty.
std::string sameness_key(const Test& test, VerifyContext& context) {
    Key key;
    key.add(context.digests.of(test.input).text_hash).add(test.sample ? "sample" : "secret");
    // Subtasks often share tests, and an archive cannot always hold them as links.
    if (context.problem.scored) key.add(group_of(test, context.problem).name);
    // Polygon's pretests repeat tests of another testset.
    if (context.problem.format == Format::polygon) key.add_all(test.validator_arguments.for_all);
    if (!traits_of(context.problem.task).has_model_outputs)
        key.add(context.digests.of(test.answer).text_hash);
    key.add_all(test.arguments).add_all(test.checker_arguments).add(test.checker);
    for (const auto& [name, path] : test.files) key.add(name).add(context.digests.of(path).hash);
    return key.hex();
}

void check_duplicates(VerifyContext& context) {
    std::map<std::string, const Test*> first_with;
    std::set<std::string> inodes;
    for (const Test& test : context.problem.tests) {
        std::error_code ignored;
        if (test.is_repeat || fs::is_symlink(test.input, ignored)) continue;
        const auto [first, is_new] = first_with.emplace(sameness_key(test, context), &test);
        // Two recipes that are the same share a file in the cache.
        const bool is_link =
            !inodes.insert(context.digests.of(test.input).inode).second && !test.recipe;
        if (is_new || is_link) continue;
        context.findings.warning(
            "duplicate-test", {test.name, test.input},
            with_remedy("has the same input as " + first->second->name,
                        "Remove it, or make it a link if it is meant to count twice"));
    }
}

}  // namespace

void audit_data(VerifyContext& context) {
    const std::vector<Test>& tests = context.problem.tests;
    context.grading.pool().for_each(tests.size(), [&](std::size_t test) {
        context.digests.of(tests[test].input);
        context.digests.of(tests[test].answer);
    });
    check_encodings(context);
    check_duplicates(context);
}

}  // namespace judge::verify
