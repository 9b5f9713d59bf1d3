#include "package/icpc/scoring.hpp"

#include "base/error.hpp"

namespace judge::package {
namespace {

using ScoreAggregation = Subtask::ScoreAggregation;

constexpr double largest_score = 1e300;

void read_range(const Yaml& range, ScorerSettings& scorer) {
    const Strings ends = split_words(join(range.texts(), " "));
    const auto read_end = [&](std::size_t index) {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        const std::string text = ends.size() == 2 ? to_lower(ends[index]) : "";
        if (text == "inf" || text == "+inf") return infinity;
        if (text == "-inf") return -infinity;
        if (const auto value = parse_number(text)) return *value;
        range.fail("is not a range", "Give two numbers, such as '0 100' or '0 inf'");
    };
    scorer.least_score = read_end(0);
    scorer.most_score = read_end(1);
}

void check_flags(const Yaml& flags, const ScorerSettings& scorer) {
    // `no_errors` is an old name for the default.
    const Strings known = split_words(
        "worst_error first_error always_accept no_errors sum avg min max ignore_sample "
        "accept_if_any_accepted");
    for (const std::string& flag : scorer.flags) {
        if (scorer.custom || has(known, flag)) continue;
        flags.fail("the default grader has no flag '" + flag + "'",
                   suggest(flag, known, "Use any of: " + join(known, ", ")));
    }
}

void read_on_reject(const Yaml& settings, ScorerSettings& scorer) {
    const Yaml policy = settings["on_reject"];
    if (!policy) return;
    const std::string chosen =
        policy.choice({"break", "continue", "first_error", "grade", "worst_error"});
    scorer.stop_on_reject = chosen == "break" || chosen == "first_error";
}

// With no scores, the settings may choose which failure is the verdict, but not excuse one.
void read_pass_fail_settings(const Yaml& settings, Problem& problem, ScorerSettings& scorer) {
    read_on_reject(settings, scorer);
    const Yaml flags = settings["grader_flags"];
    if (!flags) return;
    scorer.flags = split_words(join(flags.texts(), " "));
    const auto is_for_scores = [](const std::string& flag) {
        return flag != "first_error" && flag != "worst_error";
    };
    if (std::erase_if(scorer.flags, is_for_scores) > 0)
        problem.warnings.push_back(flags.place() + ": has no effect without 'type: scoring'.");
}

Yaml first_use(const FolderSettings& settings, std::string_view keys) {
    for (const auto& [folder, yaml] : settings) {
        for (const std::string& key : split_words(keys)) {
            if (const Yaml value = yaml[key];
                value && (value.is_map() || value.texts() != Strings{"default"}))
                return value;
        }
    }
    return {};
}

// Drafts of the format kept these keys in a `scoring` map, under other names.
Yaml scoring_key(const Yaml& settings, const char* key, const char* draft_key) {
    return settings[key].or_else(settings["scoring"][draft_key]);
}

class SubtaskReader {
public:
    SubtaskReader(const FolderSettings& settings, Problem& problem)
        : settings_(settings), problem_(problem) {}

    void read() {
        for (Group& group : problem_.root.subgroups) {
            if (group.name == "sample") {
                group.subtask = {.aggregation = ScoreAggregation::pass_fail, .counts = false};
                earlier_.push_back(group.name);
            } else {
                read_secret(group);
            }
        }
        if (problem_.root.subgroups.back().name != "secret")
            refuse("secret", "has no tests", "Add some");
        for (const auto& [name, settings] : settings_) {
            const Yaml score = scoring_key(settings, "max_score", "score");
            if (!score || name == "sample" || name == "secret" || has(earlier_, name)) continue;
            score.fail("only a folder of tests directly below secret can have a score",
                       "Move the folder there, or remove the key");
        }
    }

private:
    [[noreturn]] void refuse(const std::string& group, const std::string& cause,
                             const std::string& remedy) const {
        throw InputError(problem_.id + ": data/" + group, cause, remedy);
    }

    void read_secret(Group& secret) {
        read_rules(secret, "sum", 100);
        problem_.root.subtask.max_score = secret.subtask.max_score;
        for_each_child(
            secret,
            [&](std::size_t test) {
                if (secret.subgroups.empty()) return;
                refuse(problem_.tests[test].name, "lies outside every scored group",
                       "Move it into a folder that has a test_group.yaml");
            },
            [](const Group& /*subgroup*/) {});
        for (Group& group : secret.subgroups) {
            read_rules(group, "pass-fail", std::nullopt);
            earlier_.push_back(group.name);
            if (group.subtask.aggregation != ScoreAggregation::pass_fail)
                partial_.push_back(group.name);
            if (secret.subtask.aggregation == ScoreAggregation::pass_fail && !partial_.empty()) {
                refuse(group.name, "is not pass-fail, though secret is",
                       "Give both the same kind of score_aggregation");
            }
            if (group.subtask.max_score || !secret.subtask.max_score) continue;
            refuse(group.name, "has no max_score, though secret has one",
                   "Add it to test_group.yaml");
        }
    }

    void read_rules(Group& group, const std::string& usual_aggregation,
                    std::optional<double> usual_score) {
        const Yaml& settings = settings_.at(group.name);
        Subtask& rules = group.subtask;
        const Yaml stated = scoring_key(settings, "score_aggregation", "aggregation");
        const std::string aggregation =
            stated ? stated.choice({"pass-fail", "sum", "min"}) : usual_aggregation;
        rules.aggregation = aggregation == "sum"   ? ScoreAggregation::sum
                            : aggregation == "min" ? ScoreAggregation::min
                                                   : ScoreAggregation::pass_fail;

        const Yaml score = scoring_key(settings, "max_score", "score");
        const bool unbounded = to_lower(score.text()) == "unbounded";
        rules.max_score = unbounded ? std::nullopt
                          : score   ? score.number(0, largest_score)
                                    : usual_score;
        if (!rules.max_score && rules.aggregation == ScoreAggregation::pass_fail) {
            refuse(group.name, "is pass-fail but has no max_score", "Add it to test_group.yaml");
        }

        const Yaml required = scoring_key(settings, "require_pass", "require_pass");
        for (const std::string& name : required.texts()) {
            if (has(partial_, name)) {
                problem_.warnings.push_back(required.place() + ": " + name +
                                            " should be pass-fail.");
            }
            if (has(earlier_, name)) {
                rules.requires_groups.push_back(name);
            } else if (name != "sample") {
                required.fail(
                    "'" + name + "' is not an earlier group",
                    suggest(name, earlier_, "Name one by its path, such as secret/group1"));
            }
        }
    }

    const FolderSettings& settings_;
    Problem& problem_;
    Strings earlier_;
    /// The earlier groups that are not pass-fail.
    Strings partial_;
};

}  // namespace

void read_scorer_overrides(const Yaml& grading, ScorerSettings& scorer) {
    read_on_reject(grading, scorer);
    const auto read_score = [&grading](const char* key, double& score) {
        score = grading[key].number(-largest_score, largest_score).value_or(score);
    };
    read_score("accept_score", scorer.accept_score);
    read_score("reject_score", scorer.reject_score);
    if (const Yaml range = grading["range"]) read_range(range, scorer);
}

void read_scorer_settings(const Yaml& settings, Problem& problem, ScorerSettings& scorer) {
    if (!problem.scored) return read_pass_fail_settings(settings, problem, scorer);
    read_scorer_overrides(settings, scorer);
    if (const Yaml kind = settings["grading"]) {
        scorer.custom = kind.choice({"default", "custom"}) == "custom";
        if (scorer.custom && !problem.scorer)
            kind.fail("there is no grader", "Add one to graders/");
    }
    if (const Yaml flags = settings["grader_flags"]) {
        scorer.flags = split_words(join(flags.texts(), " "));
        check_flags(flags, scorer);
    }
}

Aggregation choose_aggregation(const FolderSettings& settings, const Yaml& grading, bool legacy,
                               Problem& problem) {
    const Yaml for_scorers = first_use(settings, "grader_flags accept_score reject_score grading");
    const Yaml for_subtasks =
        first_use(settings, "max_score score_aggregation require_pass scoring");
    if (!problem.scored) {
        const bool goes_on = legacy && (first_use(settings, "on_reject") || grading["on_reject"]);
        const Yaml unused =
            first_use(settings, goes_on ? "accept_score reject_score grading"
                                        : "grader_flags accept_score reject_score grading")
                .or_else(for_subtasks);
        if (unused) {
            problem.warnings.push_back(unused.place() + ": has no effect without 'type: scoring'.");
        }
        return goes_on ? Aggregation::legacy_scorers : Aggregation::first_failure;
    }
    if (for_scorers && for_subtasks) {
        for_scorers.fail(
            "scores by the legacy rules, but " + for_subtasks.place() + " by newer ones",
            "Keep to one set of keys");
    }
    return for_scorers || (legacy && !for_subtasks) ? Aggregation::legacy_scorers
                                                    : Aggregation::subtasks;
}

void read_subtasks(const FolderSettings& settings, Problem& problem) {
    SubtaskReader(settings, problem).read();
}

}  // namespace judge::package
