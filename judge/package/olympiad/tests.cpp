#include "package/olympiad/tests.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "cache/cache.hpp"
#include "package/olympiad/task.hpp"

namespace judge::package {
namespace {

class TestResolver {
public:
    TestResolver(const TestScript& script, const TaskFolder& folder, Reading reading,
                 Problem& problem)
        : script_(script), folder_(folder), reading_(reading), problem_(problem) {}

    std::vector<Test> resolve() {
        const auto is_stored = [this](const ScriptedTest& test) {
            return folder_.find(test.stored_input).has_value();
        };
        const bool use_stored = script_.stored_inputs == script_.tests.size() &&
                                std::ranges::all_of(script_.tests, is_stored);
        std::vector<Test> tests;
        for (const ScriptedTest& described : script_.tests) {
            Test& test = tests.emplace_back(use_stored ? stored(described) : unmade(described));
            test.name = described.codename;
            test.sample = described.sample;
            test.display_overridden = test.sample && !script_.header.empty();
            settle_answer(described, test);
        }
        if (!use_stored && script_.stored_inputs > 0 && !tests.empty()) {
            problem_.assumptions.push_back(
                (folder_.root() / script_.tests.front().stored_input.parent_path()).string() +
                ": its " + std::to_string(script_.stored_inputs) + " inputs are not the " +
                std::to_string(tests.size()) +
                " that the task describes, so they are ignored and the tests are made afresh.");
        }
        return tests;
    }

private:
    // `verify` also holds a stored test to what describes it.
    Test stored(const ScriptedTest& described) {
        Test test{.input = folder_.require(described.stored_input, described.place),
                  .answer = folder_.find(described.stored_answer).value_or("")};
        if (reading_ != Reading::whole) return test;
        if (described.generator) test.recipe = recipe_for(described);
        const auto original = described.copy.empty() ? std::nullopt : folder_.find(described.copy);
        if (original && wrapped(*original) != read_text(test.input).view()) {
            problem_.warnings.push_back(test.input.string() + ": is no longer a copy of " +
                                        described.copy.string() +
                                        ". Delete the stored tests to have them made afresh.");
        }
        return test;
    }

    Test unmade(const ScriptedTest& described) {
        if (!described.copy.empty())
            return {.input = with_header(folder_.require(described.copy, described.place))};
        Test test{.recipe = described.generator ? recipe_for(described) : std::nullopt};
        if (test.recipe) return test;
        const bool is_missing = !folder_.find(described.stored_input);
        if (!is_missing && script_.stored_inputs <= script_.tests.size())
            return {.input =
                        *folder_.find(described.stored_input)};  // A later test will be missed.
        throw InputError(
            described.place,
            is_missing
                ? "there is no " + described.stored_input.string() + ", and no generator to make it"
                : "the task stores " + std::to_string(script_.stored_inputs) +
                      " inputs, but describes " + std::to_string(script_.tests.size()) + " tests",
            is_missing ? "Add either, or pass --plain to grade on other stored tests"
                       : "Remove the other inputs, or describe them");
    }

    std::optional<Recipe> recipe_for(const ScriptedTest& described) {
        const auto path = described.generator();
        if (!path) return std::nullopt;
        const auto [known, is_new] = generators_.emplace(*path, problem_.generators.size());
        if (is_new) problem_.generators.push_back(script_.read_generator(*path));
        for (const std::string& word : described.arguments)
            folder_.add_data_file(path->parent_path(), word, problem_.generators.at(known->second));
        Recipe recipe{.generator = known->second, .arguments = described.arguments};
        recipe.header = script_.header;
        recipe.footer = script_.footer;
        return recipe;
    }

    std::string wrapped(const fs::path& file) const {
        return script_.header + std::string(read_text(file).view()) + script_.footer;
    }

    fs::path with_header(const fs::path& file) {
        if (script_.header.empty() && script_.footer.empty()) return file;
        const std::string text = wrapped(file);
        const auto entry =
            cache::Cache::from_environment().find_or_make("input", sha256(text), [&](int folder) {
                write_file_at(folder, "input", text);
                return true;
            });
        problem_.held.push_back(entry->hold);
        return entry->path / "input";
    }

    void settle_answer(const ScriptedTest& described, Test& test) const {
        if (!needs_answers(problem_)) test.answer = no_answer;
        if (test.answer.empty() && !test.recipe && !problem_.answer_maker)
            test.answer = folder_.find(described.stored_answer).value_or("");
        if (!test.answer.empty()) return;
        if (!problem_.answer_maker) {
            throw InputError(described.place,
                             "there is no " + described.stored_answer.string() +
                                 " for this test, and no solution to make it",
                             hints_for(problem_.format).add_accepted_solver);
        }
        if (!test.recipe) test.recipe.emplace();
    }

    const TestScript& script_;
    const TaskFolder& folder_;
    Reading reading_;
    Problem& problem_;
    std::map<fs::path, std::size_t> generators_;
};

}  // namespace

std::vector<Test> resolve_tests(const TestScript& script, const TaskFolder& folder, Reading reading,
                                Problem& problem) {
    return TestResolver(script, folder, reading, problem).resolve();
}

}  // namespace judge::package
