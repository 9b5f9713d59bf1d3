#include "authoring/export/arrange.hpp"
#include "package/names.hpp"

#include <algorithm>

namespace judge::authoring {
namespace {

using ScoreAggregation = Subtask::ScoreAggregation;

// The format orders by name, so names that would lose their order get a number in front.
Strings in_name_order(Strings names) {
    for (std::string& name : names) name = package::allowed_name(name);
    const auto is_misplaced = [](const std::string& left, const std::string& right) {
        return left >= right || to_lower(left) >= to_lower(right);
    };
    if (std::adjacent_find(names.begin(), names.end(), is_misplaced) == names.end() &&
        std::all_of(names.begin(), names.end(), package::is_allowed_name) &&
        !has(names, "test_group") && !has(names, "testdata")) {
        return names;
    }
    const std::size_t width = std::to_string(names.size()).size();
    for (std::size_t index = 0; index < names.size(); ++index) {
        const std::string number = std::to_string(index + 1);
        names[index] = std::string(width - number.size(), '0') + number + "-" + names[index];
    }
    return names;
}

class Arranger {
public:
    Arranger(Problem& problem, Contents& contents) : problem_(problem), contents_(contents) {}

    void arrange() {
        const std::size_t first_secret = choose_samples();
        Group sample{.name = "sample", .subtask = {.counts = false}};
        add_tests(samples_, sample);

        Group secret{.name = "secret", .first_test = tests_.size()};
        secret.subtask = problem_.root.subtask;
        if (problem_.root.subgroups.empty() && !problem_.scored) {
            add_tests(range(first_secret, problem_.tests.size()), secret);
        } else {
            add_groups(first_secret, secret);
        }
        secret.end_test = tests_.size();

        rename_scopes();
        problem_.tests = std::move(tests_);
        problem_.root.end_test = problem_.tests.size();
        problem_.root.subgroups = {secret};
        if (!samples_.empty())
            problem_.root.subgroups.insert(problem_.root.subgroups.begin(), sample);
        number(problem_.self_tests.invalid_inputs, "invalid_input");
        number(problem_.self_tests.valid_outputs, "valid_output");
        number(problem_.self_tests.invalid_outputs, "invalid_output");
    }

private:
    using Indices = std::vector<std::size_t>;

    static Indices range(std::size_t first, std::size_t end) {
        Indices indices;
        for (; first < end; ++first) indices.push_back(first);
        return indices;
    }

    static void number(std::vector<Test>& cases, const std::string& folder) {
        for (std::size_t index = 0; index < cases.size(); ++index)
            cases[index].name = folder + "/" + std::to_string(index + 1);
    }

    // Samples run first, and in a scored problem count for nothing. So there they are copies, and
    // elsewhere only those at the start can move. Gives the first test that stays secret.
    std::size_t choose_samples() {
        for (std::size_t test = 0; test < problem_.tests.size(); ++test) {
            if (!problem_.tests[test].sample) continue;
            if (problem_.scored || test == samples_.size()) {
                samples_.push_back(test);
            } else {
                contents_.note(problem_.tests[test].name +
                               ": is not shown as a sample, since it follows a secret test.");
            }
        }
        const bool copied = problem_.scored || samples_.size() == problem_.tests.size();
        return copied ? 0 : samples_.size();
    }

    void add_tests(const Indices& originals, Group& group) {
        Strings names;
        for (const std::size_t test : originals) {
            const fs::path name = problem_.tests[test].name;
            names.push_back(problem_.format == Format::polygon ? name.filename() : name);
        }
        names = in_name_order(names);
        group.first_test = tests_.size();
        for (std::size_t index = 0; index < originals.size(); ++index) {
            tests_.push_back(problem_.tests[originals[index]]);
            tests_.back().name = group.name + "/" + names[index];
            new_names_[originals[index]] = tests_.back().name;
        }
        group.end_test = tests_.size();
    }

    // The format has no test beside a group, so each run of such tests becomes one.
    std::vector<Group> groups_over_all_tests() const {
        std::vector<Group> groups;
        for_each_child(
            problem_.root,
            [&](std::size_t test) {
                if (groups.empty() || !groups.back().name.empty())
                    groups.push_back({.first_test = test, .subtask = {.max_score = 0}});
                groups.back().end_test = test + 1;
                *groups.back().subtask.max_score += problem_.tests[test].points.value_or(0);
            },
            [&](const Group& group) { groups.push_back(group); });
        return groups;
    }

    // A sum shares its points out equally, and only a pass-fail group can be required. Where that
    // will not do, each test becomes a group.
    std::vector<Group> pieces_of(Group group) const {
        Subtask& rules = group.subtask;
        if (rules.aggregation == ScoreAggregation::min || rules.max_score == 0)
            rules.aggregation = ScoreAggregation::pass_fail;
        const auto depends_on_it = [&group](const Group& other) {
            return has(other.subtask.requires_groups, group.name);
        };
        const std::vector<Group>& all = problem_.root.subgroups;
        bool can_stay_whole = std::none_of(all.begin(), all.end(), depends_on_it);
        std::vector<Group> pieces;
        for (const std::size_t test : range(group.first_test, group.end_test)) {
            const std::optional<double> points = problem_.tests[test].points;
            can_stay_whole &= points == problem_.tests[group.first_test].points;
            pieces.push_back(
                {.name = group.name,
                 .first_test = test,
                 .end_test = test + 1,
                 .subtask = {ScoreAggregation::pass_fail, points, rules.requires_groups}});
        }
        const bool is_sum = problem_.scored && rules.aggregation == ScoreAggregation::sum;
        return is_sum && !can_stay_whole ? pieces : std::vector{group};
    }

    void add_groups(std::size_t first_secret, Group& secret) {
        std::vector<Group> pieces;
        Strings names;
        for (Group group : groups_over_all_tests()) {
            group.first_test = std::max(group.first_test, first_secret);
            if (group.first_test >= group.end_test) continue;
            for (const Group& piece : pieces_of(group)) {
                pieces.push_back(piece);
                names.push_back(piece.name.empty() ? "tests" : piece.name);
            }
        }
        names = in_name_order(names);
        std::map<std::string, Strings> new_group_names;
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            const Group& piece = pieces[index];
            Group group{.name = "secret/" + names[index], .subtask = piece.subtask};
            group.subtask.requires_groups.clear();
            for (const std::string& required : piece.subtask.requires_groups)
                append(group.subtask.requires_groups, new_group_names[required]);
            add_tests(range(piece.first_test, piece.end_test), group);
            new_group_names[piece.name].push_back(group.name);
            secret.subgroups.push_back(std::move(group));
        }
    }

    // A Polygon scope is a group, which is now some folders below `secret`, and perhaps samples.
    void rename_scopes() {
        for (Solver& solver : problem_.solvers) {
            for (Expectation& expectation : solver.expectations) {
                if (expectation.scope.empty()) continue;
                Strings parts;
                for (const std::size_t test : expectation.tests) {
                    const std::string& name = new_names_.at(test);
                    const std::string part =
                        name.starts_with("sample/") ? name : name.substr(0, name.rfind('/'));
                    if (!has(parts, part)) parts.push_back(part);
                }
                expectation.scope =
                    parts.size() == 1 ? parts.front() : "{" + join(parts, ",") + "}";
            }
        }
    }

    Problem& problem_;
    Contents& contents_;
    Indices samples_;
    std::vector<Test> tests_;
    /// By a test's former index. One that was copied goes by its secret name.
    std::map<std::size_t, std::string> new_names_;
};

}  // namespace

void arrange_as_icpc(Problem& problem, Contents& contents) {
    Arranger(problem, contents).arrange();
}

}  // namespace judge::authoring
