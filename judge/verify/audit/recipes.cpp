#include "verify/audit/recipes.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "grade/test_files.hpp"
#include "prepare/generate.hpp"
#include "prepare/load.hpp"
#include "prepare/validators.hpp"
#include "toolchain/compile/scripts.hpp"

namespace judge::verify {
namespace {

// Tests are often saved for the very reason that some hosts lack the generator's language.
bool can_run(const Source& generator, toolchain::Compiler& compiler) try {
    if (!toolchain::has_scripts(generator))
        compiler.installation_of(compiler.languages().language_of(generator, exec::Role::tool));
    return true;
} catch (const toolchain::LanguageError& error) {
    log::debug(error.what());
    return false;
}

// Its input alone is to be made again, and pinned to the saved one.
Test without_input(Test test, const Problem& problem) {
    Recipe& recipe = *test.recipe;
    if (recipe.input_sha256.empty())
        recipe.input_sha256 = sha256(problem.as_given(read_file(test.input)).view());
    recipe.answer_sha256.clear();
    test.input.clear();
    test.answer = no_answer;
    return test;
}

/// By name, the file that each test's recipe gives, for those that miss their pins.
std::map<std::string, fs::path> changed_inputs(Problem& problem, bool fresh,
                                               grade::Context& grading) {
    std::map<std::string, fs::path> changed;
    const auto note = [&changed](const Test& test, const std::string& /*message*/) {
        changed[test.name];
    };
    prepare::generate_tests(problem, grading, {fresh, note});
    for (const Test& test : problem.tests) {
        if (changed.contains(test.name)) changed[test.name] = test.input;
    }
    return changed;
}

// All that can be asked of a generator that differs from itself.
void accept_if_valid(const Test& test, Problem& problem, grade::Context& grading,
                     Findings& findings) {
    const prepare::Validators validators(problem, grading);
    const auto rejection = grade::PinnedFiles().reading([&](const grade::ReadFile& read) {
        return validators.validate(test, grade::read_case(problem, test, read));
    });
    if (!rejection) {
        return prepare::assume(
            test.name +
                ": its generator gives other bytes each time, so the saved test is taken on trust.",
            problem);
    }
    findings.error("generator-failed", {test.name},
                   with_remedy("its recipe now gives an invalid input: " + describe(*rejection),
                               "Mend the generator, or remove the recipe to keep the saved test"));
}

}  // namespace

void audit_saved_tests(Problem& problem, grade::Context& grading, bool use_cache,
                       Findings& findings) try {
    std::vector<Test> unmade;
    std::map<std::string, fs::path> saved;
    for (const Test& test : problem.tests) {
        if (!test.recipe || !test.recipe->generator || test.input.empty()) continue;
        // The input of a rule is a file to copy, and no saved result.
        if (test.recipe->rule || test.is_repeat) continue;
        const Source& generator = problem.generators.at(*test.recipe->generator);
        if (!can_run(generator, grading.compiler())) {
            prepare::assume(generator.path.string() +
                                ": cannot be run here, so its saved tests are taken on trust.",
                            problem);
            continue;
        }
        unmade.push_back(without_input(test, problem));
        saved[test.name] = test.input;
    }
    if (unmade.empty()) return;

    Problem remade = problem;
    remade.self_tests = {};
    remade.tests = unmade;
    const auto changed = changed_inputs(remade, !use_cache, grading);
    std::erase_if(unmade, [&changed](const Test& test) { return !changed.contains(test.name); });
    // A generator that differs from itself is the other reason to save a test.
    remade.tests = unmade;
    const auto again = changed_inputs(remade, true, grading);
    for (const auto& [name, file] : again) {
        if (file != changed.at(name)) {
            accept_if_valid(*std::ranges::find(remade.tests, name, &Test::name), problem, grading,
                            findings);
            continue;
        }
        const Bytes made = read_file(file);
        if (problem.as_given(made).view() == problem.as_given(read_file(saved.at(name))).view())
            continue;
        findings.error(
            "data-changed", {name, saved.at(name)},
            with_remedy(
                "its recipe no longer gives this saved input",
                problem.is_icpc()
                    ? "Restore the recipe or its generator, or renew the test with 'judge generate'"
                    : "Restore the generator, or delete the stored tests to have them made "
                      "afresh"));
    }
} catch (const JudgeError& error) {
    findings.error("generator-failed", {"saved tests"},
                   with_remedy(error.what(),
                               "Mend the generator, or remove the recipe to keep the saved test"));
}

}  // namespace judge::verify
