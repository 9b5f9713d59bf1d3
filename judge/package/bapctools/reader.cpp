#include "package/bapctools/reader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/bapctools/rules.hpp"
#include "package/bapctools/stored.hpp"
#include "package/package.hpp"

namespace judge::package {
namespace {

// Null for an empty map, for which BAPCtools writes no file.
Yaml settings_of(const Listed& folder) {
    const Yaml settings = folder.rule["test_group.yaml"].or_else(folder.rule["testdata.yaml"]);
    return settings.entries().empty() ? Yaml() : settings;
}

bool holds_settings(const DataNode& node) {
    return (!node.test && node.has_settings()) ||
           std::ranges::any_of(node.children, holds_settings);
}

bool has_settings_at(const DataNode& node, const std::string& name) {
    if (node.name == name) return node.has_settings();
    return std::ranges::any_of(node.children, [&name](const DataNode& child) {
        return !child.test && has_settings_at(child, name);
    });
}

class DataCompleter {
public:
    DataCompleter(const IcpcLayout& layout, const fs::path& file, const ReadOptions& options,
                  DataNode& data, Problem& problem)
        : layout_(layout),
          file_(file),
          options_(options),
          data_(data),
          problem_(problem),
          stored_(tests_below(data)) {}

    void complete() {
        auto names = read_names();
        if (!names) return;
        if (!options_.plain) append(names->missing, unanswered_tests(*names));
        const bool lacks_generators = options_.wants_generators && !options_.plain &&
                                      problem_.generators.empty() && outline_.fault.empty();
        if (names->missing.empty() && !lacks_generators) return add_to_stored(*names);
        if (!options_.plain) return follow_rules();
        assume("lists tests that are not in data/: " + list_some(names->missing) +
               ". They are left out.");
    }

private:
    void assume(const std::string& text) {
        problem_.assumptions.push_back(file_.string() + ": " + text);
    }

    bool is_wanted(const Listed& listed) const {
        SelfTests any;
        return listed.name.empty() || listed.is_graded() ||
               (options_.reading == Reading::whole && self_tests_in(listed.top(), any) != nullptr);
    }

    Strings usable_tests() const {
        // `judge generate` makes the answers of stored inputs, and an interactor may need none.
        const bool needs_answers = options_.reading != Reading::for_generating && !options_.plain &&
                                   programs_of(problem_.task).empty();
        Strings names;
        for (const auto& [name, node] : stored_) {
            if (!needs_answers || node.test->recipe || !node.test->answer.empty())
                names.push_back(name);
        }
        // A sample may be only a dialogue, or only shown.
        const auto folder = layout_.part("data");
        const auto samples = folder ? layout_.tree().find(*folder, "sample") : std::nullopt;
        if (!samples || !fs::is_directory(*samples)) return names;
        for (const TreeEntry& file : layout_.tree().list(*samples)) {
            const std::string name = "sample/" + file.name.substr(0, file.name.find('.'));
            if (has({".interaction", ".statement"}, suffix_of(file.path)) &&
                !stored_.contains(name))
                names.push_back(name);
        }
        return names;
    }

    // The stored inputs whose answers only their rules can give.
    Strings unanswered_tests(const StoredNames& names) const {
        Strings unanswered;
        for (const ListedTest& listed : outline_.tests) {
            const DataNode* node = stored_as(listed, names);
            if (node == nullptr || !listed.is_graded() || !listed.rule || node->test->recipe ||
                !node->test->answer.empty())
                continue;
            if (programs_of(problem_.task).empty() || (listed.rule.is_map() && listed.rule["ans"]))
                unanswered.push_back(listed.name);
        }
        return unanswered;
    }

    const DataNode* stored_as(const Listed& listed, const StoredNames& names) const {
        const auto name = names.tests.find(listed.name);
        const auto node = name == names.tests.end() ? stored_.end() : stored_.find(name->second);
        return node == stored_.end() ? nullptr : &node->second;
    }

    std::optional<StoredNames> read_names() {
        const Strings usable = usable_tests();
        try {
            outline_ = read_outline(Yaml::load(file_));
            return find_stored(outline_, usable, file_.parent_path());
        } catch (const InputError& error) {
            const auto is_secret = [](const auto& test) { return test.starts_with("secret/"); };
            if (!options_.plain && std::ranges::none_of(usable, is_secret)) throw;
            problem_.assumptions.push_back(
                std::string(
                    "generators.yaml cannot be read, so tests that only it lists are missed: ") +
                error.what());
            return std::nullopt;
        }
    }

    // Links and settings need no generator, and a checkout may well lack them.
    void add_to_stored(const StoredNames& names) {
        if (options_.reading == Reading::whole && !names.missing_self_tests.empty()) {
            assume("lists validators' cases that are not in data/: " +
                   list_some(names.missing_self_tests) + ". They are left out.");
        }
        if (options_.plain) return;
        Strings left_out = add_settings_of_folders(names);
        for (const ListedTest& test : outline_.tests) {
            std::optional<DataNode> node = completed(test, names);
            if (!node) continue;
            if (outline_.fault.empty()) {
                put_test(data_, std::move(*node));
            } else {
                left_out.push_back(test.name);
            }
        }
        if (left_out.empty()) return;
        assume("gives settings or included tests that data/ lacks, and they are not used: " +
               list_some(left_out) + ". Run 'bt generate'.");
    }

    // Nothing if data/ has all that the file says of the test.
    std::optional<DataNode> completed(const ListedTest& test, const StoredNames& names) const {
        if (!test.is_graded()) return std::nullopt;
        const Yaml settings = test.rule.is_map() ? test.rule["yaml"] : Yaml();
        const auto with_settings = [&settings](DataNode node) {
            if (settings && !node.has_settings()) node.given_settings = settings_from(settings);
            return node;
        };
        if (const DataNode* node = stored_as(test, names))
            return settings && !node->has_settings() ? std::optional(with_settings(*node))
                                                     : std::nullopt;
        const auto original = names.tests.find(test.original);
        if (original == names.tests.end() || !stored_.contains(original->second))
            return std::nullopt;
        return with_settings(repeat_of(
            stored_.at(original->second),
            fs::path(names.folders.at(test.folder())) / fs::path(original->second).filename()));
    }

    // Gives the folders whose settings are neither stored nor added.
    Strings add_settings_of_folders(const StoredNames& names) {
        // An export has its settings in other folders than the file does.
        const bool has_own = std::ranges::any_of(data_.children, [](const DataNode& top) {
            return top.name == "secret" && holds_settings(top);
        });
        Strings left_out;
        for (const Listed& folder : outline_.folders) {
            if (!is_wanted(folder) || !settings_of(folder)) continue;
            const std::string& name = names.folders.at(folder.name);
            if (!has_own && outline_.fault.empty()) {
                DataNode& node = folder_in(data_, name);
                if (!node.settings) node.given_settings = settings_of(folder);
            } else if (!has_settings_at(data_, name) && !(has_own && name.empty())) {
                left_out.push_back("data/" + name);
            }
        }
        return left_out;
    }

    // Older versions listed a handwritten test with an empty rule.
    std::optional<DataNode> read_test(const ListedTest& listed, RuleReader& rules) const {
        const auto stored = stored_.find(listed.original.empty() ? listed.name : listed.original);
        if (!listed.rule) {
            if (stored == stored_.end())
                listed.rule.fail("has no rule, and is not in data/",
                                 "Add 'generate', 'copy' or 'in'");
            return listed.original.empty() ? stored->second
                                           : repeat_of(stored->second, listed.name);
        }
        std::optional<DataNode> node = rules.read(listed);
        if (!node || stored == stored_.end()) return node;
        if (stored->second.test->recipe)
            listed.rule.fail("has a recipe in judge.yaml too", "Keep one of them");
        node->test->files = stored->second.test->files;
        if (!node->has_settings()) node->settings = stored->second.settings;
        return node;
    }

    // A command that needs retries would end the search at its first bad seed.
    void offer_for_stress(const Recipe& recipe) {
        if (!recipe.generator || recipe.rule->input || recipe.rule->attempts > 1) return;
        const StressRecipe stress{.generator = *recipe.generator, .arguments = recipe.arguments};
        if (stress.uses(seed_placeholder) &&
            commands_.emplace(stress.generator, stress.arguments).second)
            problem_.stress_recipes.push_back(stress);
    }

    void add_test(const ListedTest& listed, RuleReader& rules) {
        std::optional<DataNode> node = read_test(listed, rules);
        if (!node) return;
        if (Test& test = *node->test; listed.rule) {
            if (listed.top() == "secret" && options_.reading == Reading::whole)
                offer_for_stress(*test.recipe);
            // It is by a `count` that a setter asks for the same test again.
            const std::string command = join(test.recipe->arguments, " ");
            if (listed.count && !test.is_repeat && command.find(seed_placeholder) == command.npos)
                test.is_repeat = !counted_rules_.emplace(listed.rule.place(), command).second;
        }
        put_test(data_, std::move(*node));
    }

    void follow_rules() {
        if (!outline_.fault.empty()) throw InputError(outline_.fault);
        append(problem_.warnings, outline_.warnings);
        problem_.generators_yaml = file_;
        const Yaml& root = outline_.folders.front().rule;
        RuleReader rules(layout_, root, problem_);
        std::set<std::string> listed_names;
        for (const ListedTest& listed : outline_.tests) {
            listed_names.insert(listed.name);
            if (is_wanted(listed)) add_test(listed, rules);
        }
        for (const Listed& folder : outline_.folders) {
            if (!is_wanted(folder) || !settings_of(folder)) continue;
            DataNode& node = folder_in(data_, folder.name);
            node.settings.reset();
            node.given_settings = settings_of(folder);
        }
        if (root["solution"] && !problem_.answer_maker && options_.reading != Reading::for_grading)
            problem_.answer_maker = *rules.read_solution(root["solution"]);

        Strings unlisted;
        for (const auto& [name, node] : stored_) {
            const bool is_graded = name.starts_with("sample/") || name.starts_with("secret/");
            if (is_graded && !node.test->recipe && !listed_names.contains(name))
                unlisted.push_back(name);
        }
        if (unlisted.empty()) return;
        assume("does not list these tests of data/: " + list_some(unlisted) +
               ". They are graded too, though BAPCtools would remove them.");
    }

    const IcpcLayout& layout_;
    const fs::path& file_;
    const ReadOptions& options_;
    DataNode& data_;
    Problem& problem_;
    std::map<std::string, DataNode> stored_;
    Outline outline_;
    std::set<std::pair<std::size_t, Strings>> commands_;
    std::set<std::pair<std::string, std::string>> counted_rules_;
};

}  // namespace

void follow_generators_yaml(const IcpcLayout& layout, const ReadOptions& options, DataNode& data,
                            Problem& problem) {
    if (const auto file = layout.tree().find_yaml(layout.root(), "generators/generators"))
        DataCompleter(layout, *file, options, data, problem).complete();
}

void choose_default_solution(Problem& problem) {
    std::shared_ptr<const Source> chosen;
    auto accepted = std::ranges::find_if(
        problem.solvers, [](const Solver& solver) { return solver.accepted && solver.is_model; });
    if (accepted == problem.solvers.end())
        accepted = std::ranges::find_if(problem.solvers, &Solver::accepted);
    for (Test& test : problem.tests) {
        if (!test.recipe || !test.recipe->rule || !test.answer.empty()) continue;
        TestRule& rule = *test.recipe->rule;
        if (rule.answer || rule.solver || rule.answer_from != TestRule::Answer::solver) continue;
        if (accepted == problem.solvers.end()) {
            throw InputError(problem.generators_yaml.string(),
                             "names no solution for " + test.name + ", and none is accepted",
                             "Add 'solution: /submissions/accepted/NAME'");
        }
        if (!chosen) {
            chosen = std::make_shared<Source>(read_solver(*accepted, problem));
            problem.assumptions.push_back(problem.generators_yaml.string() +
                                          ": names no solution, so " + accepted->name +
                                          " makes the answers.");
        }
        rule.solver = chosen;
    }
}

}  // namespace judge::package
