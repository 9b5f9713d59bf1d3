#include "package/icpc/groups.hpp"

#include <algorithm>

#include "package/icpc/constants.hpp"
#include "package/icpc/scoring.hpp"

namespace judge::package {
namespace {

constexpr std::string_view known_keys =
    "args output_validator_args output_validator_flags input_validator_args input_validator_flags "
    "static_validator_args static_validation_score input_visualizer_args output_visualizer_args "
    "full_feedback hint description max_score score_aggregation require_pass scoring on_reject "
    "grading grader_flags accept_score reject_score range";

// What a test or group takes from the nearest folder that sets it.
struct Inherited {
    Strings arguments;
    Strings checker_arguments;
    std::string checker;
    ScorerSettings scorer;
    ValidatorArguments validator_arguments;
    std::optional<bool> full_feedback;
};

// A list gives the arguments one by one; a text holds them all.
Strings read_arguments(const Yaml& value) {
    return value.is_list() ? value.texts() : split_words(value.text());
}

bool repeats_a_tolerance(const Strings& arguments) {
    const auto count = [&arguments](const char* flag) {
        return std::count(arguments.begin(), arguments.end(), flag);
    };
    return count("float_tolerance") +
               std::max(count("float_absolute_tolerance"), count("float_relative_tolerance")) >
           1;
}

class GroupReader {
public:
    GroupReader(const Metadata& metadata, Reading reading, Problem& problem)
        : metadata_(metadata), reading_(reading), problem_(problem) {}

    void read_root(const DataNode& data) {
        load_settings(data);
        problem_.aggregation =
            choose_aggregation(settings_, metadata_.grading, metadata_.legacy, problem_);
        const Inherited inherited = inherit({}, settings_.at(""));
        problem_.root.scorer = inherited.scorer;
        problem_.checker_arguments = checker_arguments(inherited);
        for (const DataNode& child : data.children) {
            if (auto* cases = self_tests_in(child.name, problem_.self_tests)) {
                read_self_tests(child, inherited, *cases);
            } else if (child.name != "sample" || !takes_answers_to_secret_tests(data)) {
                read(child, inherited, 1, problem_.root);
            }
        }
        problem_.root.end_test = problem_.tests.size();
        if (problem_.tests.empty()) return;
        if (problem_.aggregation == Aggregation::subtasks) read_subtasks(settings_, problem_);
        if (problem_.root.subgroups.back().name != "secret") {
            problem_.warnings.push_back(problem_.id + ": has only sample tests.");
        }
    }

private:
    // The samples then only show the format, and nobody hands in answers to them.
    bool takes_answers_to_secret_tests(const DataNode& data) const {
        return traits_of(problem_.task).takes_answers &&
               std::ranges::count(data.children, "secret", &DataNode::name) > 0;
    }

    Yaml load(const DataNode& node) {
        if (!node.has_settings()) return {};
        const auto filled_in = [this](const std::string& text) {
            return std::string(with_constants(Bytes(text), problem_.constants).view());
        };
        Yaml settings = node.settings ? load_with_constants(*node.settings, problem_.constants)
                                      : node.given_settings.with_texts(filled_in);
        settings.warn_of_unknown_keys(known_keys, problem_.warnings);
        if (const Yaml score = settings["static_validation_score"]) {
            score.fail("static validators are not supported",
                       "Remove the key to grade without one");
        }
        return settings;
    }

    void load_settings(const DataNode& folder) {
        settings_[folder.name] = load(folder);
        for (const DataNode& child : folder.children) {
            if (!child.test && self_tests_in(child.name, problem_.self_tests) == nullptr)
                load_settings(child);
        }
    }

    void choose_checker(const Yaml& value, Inherited& inherited) const {
        inherited.checker = "";
        inherited.checker_arguments = read_arguments(value.is_map() ? value["flags"] : value);
        if (!metadata_.legacy && problem_.compares_by_default() &&
            repeats_a_tolerance(inherited.checker_arguments)) {
            value.fail("gives a tolerance twice", "Keep one of them");
        }
        if (!value.is_map() || !value["name"]) return;
        const std::string name = value["name"].text();
        for (const Source& checker : problem_.checkers) {
            if (checker.is_named(name)) inherited.checker = checker.name;
        }
        if (inherited.checker.empty() && !metadata_.interactive) {
            value["name"].fail("there is no output validator '" + name + "'",
                               "Add it, or mend the name");
        }
    }

    Inherited inherit(Inherited inherited, const Yaml& settings) {
        if (const Yaml arguments = settings["args"])
            inherited.arguments = read_arguments(arguments);
        if (const Yaml flag = settings["full_feedback"]) inherited.full_feedback = flag.flag(false);
        const Yaml checker =
            settings["output_validator_args"].or_else(settings["output_validator_flags"]);
        if (checker) choose_checker(checker, inherited);

        const Yaml validators =
            settings["input_validator_args"].or_else(settings["input_validator_flags"]);
        if (validators && reading_ != Reading::for_grading)
            inherited.validator_arguments = read_validator_arguments(validators);

        if (problem_.aggregation == Aggregation::legacy_scorers) {
            read_scorer_settings(settings, problem_, inherited.scorer);
            read_scorer_overrides(metadata_.grading, inherited.scorer);
        }
        return inherited;
    }

    Strings checker_arguments(const Inherited& inherited) const {
        Strings arguments = metadata_.validator_flags;
        append(arguments, inherited.checker_arguments);
        return arguments;
    }

    // Legacy packages name a validator as `{name, flags}`, and later ones as a map's key.
    ValidatorArguments read_validator_arguments(const Yaml& value) {
        const std::vector<Yaml> items = value.items();
        if (items.empty() || !items.front().is_map()) return {.for_all = read_arguments(value)};
        ValidatorArguments arguments;
        for (const Yaml& item : items) {
            if (item["name"]) {
                arguments.by_name[item["name"].text()] = read_arguments(item["flags"]);
            } else if (item["flags"]) {
                arguments.for_all = read_arguments(item["flags"]);
            } else {
                for (const auto& [name, words] : item.entries())
                    arguments.by_name[name] = read_arguments(words);
            }
        }
        for (const auto& [name, words] : arguments.by_name) {
            const auto is_named = [&wanted = name](const InputValidator& validator) {
                return validator.source.is_named(wanted);
            };
            if (std::any_of(problem_.validators.begin(), problem_.validators.end(), is_named))
                continue;
            problem_.warnings.push_back(value.place() + ": there is no input validator '" + name +
                                        "'. Add it, or mend the name.");
        }
        return arguments;
    }

    Test with_settings(Test test, const Inherited& inherited) const {
        test.arguments = inherited.arguments;
        test.full_feedback = inherited.full_feedback;
        test.checker = inherited.checker;
        test.checker_arguments = checker_arguments(inherited);
        test.validator_arguments = inherited.validator_arguments;
        return test;
    }

    void read_self_tests(const DataNode& node, const Inherited& above, std::vector<Test>& cases) {
        const Inherited inherited = inherit(above, load(node));
        if (node.test) cases.push_back(with_settings(*node.test, inherited));
        for (const DataNode& child : node.children) read_self_tests(child, inherited, cases);
    }

    void read(const DataNode& node, const Inherited& above, int depth, Group& parent) {
        const Inherited inherited =
            inherit(above, node.test ? load(node) : settings_.at(node.name));
        if (node.test) return problem_.tests.push_back(with_settings(*node.test, inherited));
        if (node.name == "secret") problem_.checker_arguments = checker_arguments(inherited);

        // In the legacy format every folder is a group. Later, only one with settings is.
        const bool as_legacy = problem_.scored ? problem_.aggregation == Aggregation::legacy_scorers
                                               : metadata_.legacy;
        const bool is_group = as_legacy || depth == 1 ||
                              (depth == 2 && node.has_settings() && parent.name == "secret");
        Group own{
            .name = node.name, .first_test = problem_.tests.size(), .scorer = inherited.scorer};
        for (const DataNode& child : node.children)
            read(child, inherited, depth + 1, is_group ? own : parent);
        own.end_test = problem_.tests.size();
        if (is_group && own.end_test > own.first_test) {
            parent.subgroups.push_back(std::move(own));
        } else if (is_group && depth > 1) {
            problem_.warnings.push_back(problem_.id + ": the group " + node.name +
                                        " has no tests.");
        }
    }

    const Metadata& metadata_;
    Reading reading_;
    Problem& problem_;
    FolderSettings settings_;
};

}  // namespace

void read_groups(const DataNode& data, const Metadata& metadata, Reading reading,
                 Problem& problem) {
    GroupReader(metadata, reading, problem).read_root(data);
}

}  // namespace judge::package
