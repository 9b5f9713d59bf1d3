#include "package/cms/score_types.hpp"

#include <algorithm>
#include <regex>

namespace judge::package {
namespace {

// The library recurses on groups, and writes counted repeats out. A codename has few digits.
bool is_too_intricate(const std::string& pattern) {
    std::size_t counted = 0;
    for (std::size_t open = 0; (open = pattern.find('{', open)) != pattern.npos; ++open) {
        const Strings bounds =
            split(pattern.substr(open + 1, pattern.find('}', open) - open - 1), ',');
        if (++counted > 3 ||
            std::ranges::any_of(bounds, [](const std::string& bound) { return bound.size() > 1; }))
            return true;
    }
    return pattern.size() > (counted > 0 ? 100 : 4 * kib) || std::ranges::count(pattern, '(') > 50;
}

/// Finds the tests that each subtask's parameter means.
class TestChooser {
public:
    explicit TestChooser(const std::vector<Test>& tests) {
        for (std::size_t index = 0; index < tests.size(); ++index)
            by_codename_[tests[index].name] = index;
        next_ = by_codename_.begin();
    }

    std::set<std::size_t> choose(const Yaml& value) {
        const Kind kind = value.required().is_list() ? Kind::list
                          : is_count(value)          ? Kind::count
                                                     : Kind::pattern;
        if (kind_.value_or(kind) != kind)
            value.fail("names its tests in another way than the subtask before",
                       "Use only counts, only patterns or only lists");
        kind_ = kind;
        return kind == Kind::list    ? listed(value)
               : kind == Kind::count ? counted(value)
                                     : matched(value);
    }

private:
    enum class Kind { count, pattern, list };

    static bool is_count(const Yaml& value) {
        const std::string text = value.text();
        // task-maker writes the pattern of a lone test as its codename.
        const bool is_codename = text.size() > 1 && text.starts_with('0');
        return !value.is_quoted() && !is_codename && !text.empty() &&
               std::ranges::all_of(text, is_digit);
    }

    std::set<std::size_t> listed(const Yaml& value) const {
        std::set<std::size_t> tests;
        for (const Yaml& item : value.items()) {
            const auto test = by_codename_.find(item.text());
            if (test == by_codename_.end())
                item.fail("there is no test '" + item.text() + "'",
                          "Name it by three digits, such as \"007\"");
            tests.insert(test->second);
        }
        return tests;
    }

    std::set<std::size_t> counted(const Yaml& value) {
        std::set<std::size_t> tests;
        for (auto left = static_cast<std::size_t>(*value.number(0, 1e9)); left > 0; --left) {
            if (next_ == by_codename_.end())
                value.fail("the subtasks take more than the " +
                               std::to_string(by_codename_.size()) + " tests",
                           "Mend the counts");
            tests.insert((next_++)->second);
        }
        return tests;
    }

    std::set<std::size_t> matched(const Yaml& value) const {
        const std::string text = value.text();
        if (is_too_intricate(text))
            value.fail("is too intricate a pattern", "List the tests' codenames instead");
        std::set<std::size_t> tests;
        try {
            const std::regex pattern(text, std::regex::ECMAScript | std::regex::nosubs |
                                               std::regex_constants::__polynomial);
            for (const auto& [codename, index] : by_codename_) {
                if (std::regex_search(codename, pattern, std::regex_constants::match_continuous))
                    tests.insert(index);
            }
        } catch (const std::regex_error&) {
            value.fail("is not a regular expression that this judge reads",
                       "Mend it, or list the tests' codenames");
        }
        if (tests.empty())
            value.fail("matches no test", "Mend it: codenames have three digits, such as 007");
        return tests;
    }

    std::map<std::string, std::size_t> by_codename_;
    std::map<std::string, std::size_t>::const_iterator next_;
    std::optional<Kind> kind_;
};

// As `[points, tests, threshold]`, or as a map.
Yaml part_of(const Yaml& subtask, std::size_t place, const char* key) {
    const Yaml part = subtask.is_map()                 ? subtask[key]
                      : place < subtask.items().size() ? subtask.items()[place]
                                                       : Yaml();
    if (!part)
        subtask.fail(std::string("a subtask has no ") + key,
                     "Write each as [POINTS, TESTS], with a threshold third for GroupThreshold");
    return part;
}

}  // namespace

void arrange_by_score_type(std::vector<Test> tests, const Yaml& type, const Yaml& parameters,
                           Problem& problem) {
    using enum Subtask::ScoreAggregation;
    const std::string name = type.choice({"sum", "groupmin", "groupmul", "groupthreshold"});
    if (name == "sum")
        return arrange_sum(std::move(tests), *parameters.number(0, most_subtask_points), problem);

    problem.outcomes_are_measures = name == "groupthreshold";
    TestChooser chooser(tests);
    std::vector<OlympiadSubtask> subtasks;
    for (const Yaml& item : parameters.items()) {
        OlympiadSubtask subtask{
            .name = "subtask" + std::to_string(subtasks.size() + 1),
            .place = item.place(),
            .points = *part_of(item, 0, "max_score").number(0, most_subtask_points),
            .tests = chooser.choose(part_of(item, 1, "testcases"))};
        if (problem.outcomes_are_measures)
            subtask.threshold = part_of(item, 2, "threshold").number(0, 1e300);
        subtasks.push_back(std::move(subtask));
    }
    arrange_subtasks(std::move(tests), subtasks,
                     name == "groupmin"   ? min
                     : name == "groupmul" ? product
                                          : pass_fail,
                     problem);
}

}  // namespace judge::package
