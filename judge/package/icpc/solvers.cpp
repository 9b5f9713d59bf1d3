#include "package/icpc/solvers.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "package/expectations.hpp"
#include "package/icpc/glob.hpp"
#include "package/icpc/source_tags.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

constexpr std::string_view expectation_keys = "permitted required score message use_for_time_limit";
constexpr double largest_expected_score = 1e18;

// One key of submissions.yaml.
struct Rule {
    std::string pattern;
    Yaml settings;
    Glob glob{pattern};
    bool used = false;
};

Statuses read_statuses(const Yaml& value) {
    Statuses statuses;
    for (const std::string& word : split_words(replace_all(join(value.texts(), " "), ",", " "))) {
        const auto status = status_named(word);
        if (!status) value.fail("'" + word + "' is not a verdict", "Use AC, WA, TLE or RTE");
        statuses.insert(*status);
    }
    return statuses;
}

ScoreRange read_score(const Yaml& value) {
    std::vector<double> bounds;
    for (const Yaml& item : value.items())
        bounds.push_back(*item.required().number(-largest_expected_score, largest_expected_score));
    if (bounds.empty() || bounds.size() > 2 || bounds.front() > bounds.back())
        value.fail("is not a score", "Give a number, or [LEAST, MOST]");
    return {bounds.front(), bounds.back()};
}

void find_groups(const Group& parent, const Glob& glob, Strings& names) {
    for (const Group& group : parent.subgroups) {
        if (glob.matches(group.name)) {
            names.push_back(group.name);
        } else {
            find_groups(group, glob, names);
        }
    }
}

class SolverReader {
public:
    SolverReader(const Yaml& yaml, const Tree& tree, Reading reading, Problem& problem)
        : tree_(tree), whole_(reading == Reading::whole), problem_(problem) {
        for (const auto& [pattern, settings] : yaml.entries())
            rules_.push_back({pattern, settings});
    }

    void read(const std::string& folder, const TreeEntry& entry) {
        solver_ = {.name = folder + "/" + entry.name, .path = entry.path};
        timed_.clear();
        timing_rule_.clear();
        opted_out_ = false;
        const std::string kind = to_lower(folder);
        // A key that is a default folder's name changes only what it states.
        std::optional<Expectation> of_folder = expectation_of_folder(kind, problem_);
        for (Rule& rule : rules_) {
            if (rule.pattern != kind && !rule.glob.matches(solver_.name)) continue;
            apply(rule,
                  rule.pattern == kind ? std::exchange(of_folder, std::nullopt) : std::nullopt);
            if (timing_rule_.empty() && !timed_.empty()) timing_rule_ = rule.pattern;
        }
        if (of_folder) add_default(*of_folder);
        if (whole_) read_tags(kind);
        if (kind == "partially_accepted" && solver_.expectations.empty()) add_partial();
        if (opted_out_ && !timed_.empty() && problem_.time_rule) {
            problem_.assumptions.push_back(solver_.name +
                                           ": still counts toward the time limit, through another "
                                           "rule. Set 'use_for_time_limit: false' for " +
                                           (timing_rule_.empty() ? folder : timing_rule_) +
                                           " too.");
        }
        solver_.timed_tests.assign(timed_.begin(), timed_.end());
        problem_.solvers.push_back(std::move(solver_));
    }

    void warn_of_unused_rules() {
        for (const Rule& rule : rules_) {
            if (rule.used || !whole_ || expectation_of_folder(rule.pattern, problem_)) continue;
            problem_.warnings.push_back(rule.settings.place() +
                                        ": matches no solver. Mend the pattern, or remove it.");
        }
    }

private:
    void apply(Rule& rule, const std::optional<Expectation>& of_folder) {
        rule.used = true;
        solver_.language = rule.settings["language"].text(solver_.language);
        solver_.entry_point = rule.settings["entrypoint"].text(solver_.entry_point);
        if (const Yaml model = rule.settings["model_solution"])
            solver_.is_model = to_lower(model.text()) == "true";
        add(of_folder.value_or(expectation_about_all(problem_, "")), rule.settings);

        const Strings known = split_words("language entrypoint authors model_solution " +
                                          std::string(expectation_keys));
        for (const auto& [key, settings] : rule.settings.entries()) {
            if (has(known, to_lower(key))) continue;
            if (settings.is_map()) {
                apply_to_tests(key, settings);
            } else {
                warn(settings.place() + ": unknown key, ignored. " + suggest(key, known, ""));
            }
        }
    }

    void apply_to_tests(const std::string& pattern, const Yaml& settings) {
        Strings warnings;
        settings.warn_of_unknown_keys(expectation_keys, warnings);
        for (const std::string& warning : warnings) warn(warning);
        const Glob glob(pattern);
        Expectation expectation = expectation_about(
            problem_, "", [&glob](const std::string& test) { return glob.matches(test); });
        if (expectation.tests.empty())
            return warn(settings.place() + ": matches no test. Mend the pattern, or remove it.");
        expectation.scope = pattern;
        find_groups(problem_.root, glob, expectation.groups);
        add(std::move(expectation), settings);
    }

    void add(Expectation expectation, const Yaml& settings) {
        const Yaml permitted = settings["permitted"];
        const Yaml required = settings["required"];
        if (permitted) expectation.permitted = read_statuses(permitted);
        if (required) expectation.required = read_statuses(required);
        if (permitted || required) expectation.overall.clear();
        if (whole_ && settings["score"]) expectation.score = read_score(settings["score"]);
        if (whole_) expectation.message = settings["message"].text();
        if (permitted || required || expectation.score || !expectation.message.empty())
            expectation.origin = "submissions.yaml";

        const std::string use =
            settings["use_for_time_limit"].choice({"true", "false", "lower", "upper"});
        opted_out_ |= use == "false" && expectation.scope.empty();
        expectation.too_slow =
            use == "upper" || (use == "true" && expectation.required == Statuses{Status::tle});
        const bool in_time = !expectation.permitted.empty() &&
                             !expectation.permitted.contains(Status::tle) &&
                             expectation.overall.empty();
        if (use == "lower" || (use == "true" && in_time))
            timed_.insert(expectation.tests.begin(), expectation.tests.end());
        solver_.accepted |=
            expectation.scope.empty() && expectation.permitted == Statuses{Status::ac};
        if (use == "lower" || use == "upper") add_bound(expectation, use == "lower");
        if (!expectation.origin.empty() || expectation.too_slow)
            solver_.expectations.push_back(std::move(expectation));
    }

    // The format defines each bound as one more constraint on the same tests.
    void add_bound(const Expectation& rule, bool lower) {
        Expectation bound{
            .origin = "its use_for_time_limit", .scope = rule.scope, .tests = rule.tests};
        if (lower) bound.permitted = {Status::ac, Status::wa, Status::rte};
        if (!lower) bound.required = {Status::tle};
        solver_.expectations.push_back(std::move(bound));
    }

    void add_default(const Expectation& expectation) {
        if (expectation.permitted.empty() && expectation.required.empty())
            return solver_.expectations.push_back(expectation);
        add(expectation, {});
    }

    void add_partial() {
        if (!problem_.scored) {
            return warn(solver_.path.string() +
                        ": is partially accepted, but the problem has no scores. Move it to "
                        "another folder.");
        }
        Expectation expectation = expectation_about_all(problem_, "its folder");
        expectation.partial = true;
        if (problem_.aggregation != Aggregation::subtasks) expectation.overall = {Status::ac};
        solver_.expectations.push_back(std::move(expectation));
    }

    void read_tags(const std::string& kind) {
        try {
            read_source_tags(read_source(solver_.path, tree_), kind, solver_, problem_);
        } catch (const InputError&) {
            return;  // Whoever runs it will say why.
        }
    }

    // One rule serves many solvers.
    void warn(std::string_view text) {
        if (whole_ && !has(problem_.warnings, trim(text)))
            problem_.warnings.emplace_back(trim(text));
    }

    const Tree& tree_;
    bool whole_;
    Problem& problem_;
    std::vector<Rule> rules_;
    Solver solver_;
    std::set<std::size_t> timed_;
    /// The first rule that makes it count toward the time limit.
    std::string timing_rule_;
    bool opted_out_ = false;
};

}  // namespace

void read_solvers(const IcpcLayout& layout, Reading reading, Problem& problem) {
    const auto folder = layout.part("submissions");
    if (!folder) return;
    const Tree& tree = layout.tree();
    const auto file = tree.find_yaml(*folder, "submissions");
    SolverReader reader(file ? Yaml::load(*file) : Yaml(), tree, reading, problem);
    for (const TreeEntry& kind : tree.list(*folder)) {
        if (kind.is_folder) {
            for (const TreeEntry& entry : tree.list(kind.path)) {
                if (!is_note(entry)) reader.read(kind.name, entry);
            }
        } else if (reading == Reading::whole && kind.path != file && !is_note(kind)) {
            problem.warnings.push_back(
                kind.path.string() +
                ": is in no folder, so it is not run. Move it to one such as accepted/.");
        }
    }
    reader.warn_of_unused_rules();
}

}  // namespace judge::package
