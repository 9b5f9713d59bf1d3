// The readers of every format of package. The bytes are files, each after a line `=== PATH`.
#include "package/package.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "fuzzer.hpp"
#include "scratch.hpp"

namespace {

using namespace judge;

void write_files(std::string_view bytes, int folder) {
    take_part(bytes, "=== ");
    while (!bytes.empty()) {
        std::string_view contents = take_part(bytes, "\n=== ");
        const std::string name(take_part(contents, "\n"));
        if (name.starts_with('/') || name.find("..") != name.npos || name.find('\0') != name.npos)
            continue;
        try {
            write_file_at(folder, name, contents);
        } catch (const JudgeError&) {
            continue;  // No file can have that name.
        }
    }
}

void check_groups(const Group& parent) {
    std::size_t end = parent.first_test;
    for (const Group& group : parent.subgroups) {
        require(end <= group.first_test && group.first_test < group.end_test,
                "groups have tests, in order");
        end = group.end_test;
        check_groups(group);
    }
    require(end <= parent.end_test, "a group lies within its parent");
}

void check(const Problem& problem, const fs::path& folder) {
    const std::size_t count = problem.tests.size();
    require(count > 0 && problem.root.end_test == count, "the root covers every test");
    require(problem.limits.time > Duration{} && problem.limits.memory_bytes > 0 &&
                problem.limits.output_bytes > 0,
            "limits are above zero");
    check_groups(problem.root);
    for (const Test& test : problem.tests) {
        for (const fs::path& file : {test.input, test.answer}) {
            require(!file.empty() || test.recipe, "a test has its files, or a recipe");
            require(file.empty() || file == "/dev/null" ||
                        (is_within(file.lexically_normal(), folder) && fs::is_regular_file(file)),
                    "a test's files are files of the package");
        }
        const auto& calls = test.validator_arguments.calls;
        for (const ValidatorCall& call : calls.value_or(std::vector<ValidatorCall>()))
            require(call.validator < problem.validators.size(), "a test's validators are there");
        require(!test.recipe || test.recipe->generator < problem.generators.size(),
                "a recipe's generator is there");
    }
    for (const Solver& solver : problem.solvers) {
        for (const Expectation& expectation : solver.expectations) {
            require(std::ranges::all_of(expectation.tests,
                                        [count](std::size_t test) { return test < count; }),
                    "promises are about tests that are there");
        }
    }
}

}  // namespace

void fuzz(std::string_view bytes) {
    const TempFolder& folder = empty_scratch();
    write_files(bytes, folder.fd());
    try {
        check(package::read_problem(folder.path(), {Reading::whole}), folder.path());
    } catch (const InputError& error) {
        const std::string_view message = error.what();
        require(message.ends_with('.') || message.ends_with('?'), "a refusal ends with a remedy");
    }
}
