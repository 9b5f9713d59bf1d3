#include "package/bapctools/outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <map>
#include <set>

#include "base/error.hpp"
#include "package/bapctools/scalars.hpp"
#include "package/names.hpp"

namespace judge::package {
namespace {

constexpr std::size_t most_counted = 100;
constexpr std::size_t most_listed = 20'000;

// `input` is what older versions called `generate`.
constexpr std::string_view keys_of_tests =
    "copy generate count match in ans out in.statement ans.statement in.download ans.download "
    "interaction yaml input";
constexpr std::string_view keys_of_folders = "data include test_group.yaml testdata.yaml";
constexpr std::string_view keys_of_both = "solution random_salt retries";
// In the order in which they are numbered.
constexpr std::string_view top_folders =
    "sample secret invalid_output invalid_answer invalid_input valid_output testing_tool_test fuzz";

using Entry = std::pair<std::string, Yaml>;

bool is_folder_rule(const Yaml& rule) {
    static const Strings keys = split_words(keys_of_tests);
    return rule.is_map() && std::ranges::none_of(rule.entries(), [](const Entry& entry) {
               return has(keys, to_lower(entry.first));
           });
}

std::optional<std::int64_t> parse_count_value(std::string_view text) {
    std::int32_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return value;
}

// A number, a list of values, or a range such as `3..=7`. Empty if it is none of these.
std::vector<std::int64_t> count_values(const Yaml& count) {
    std::vector<std::int64_t> values;
    if (count.is_list()) {
        for (const std::string& text : count.texts()) {
            const auto value = parse_count_value(text);
            if (!value) return {};
            values.push_back(*value);
        }
        return std::set(values.begin(), values.end()).size() == values.size() ? values
                                                                              : decltype(values)();
    }
    const std::string text = count.text();
    const std::size_t dots = text.find("..=");
    const auto first = dots == text.npos ? 1 : parse_count_value(text.substr(0, dots));
    const auto last = parse_count_value(dots == text.npos ? text : text.substr(dots + 3));
    if (!first || !last) return {};
    for (auto value = *first; value <= *last && values.size() <= most_listed; ++value)
        values.push_back(value);
    return values;
}

Yaml count_of(const Yaml& rule) {
    return rule.is_map() ? rule["count"] : Yaml();
}

// Tests are numbered through the whole file, and padded to the width of the last number.
std::size_t count_numbered_tests(const Yaml& folder) {
    std::size_t total = 0;
    for (const Yaml& item : folder["data"].items()) {
        if (!item.is_map()) continue;
        for (const auto& [key, rule] : item.entries()) {
            if (is_folder_rule(rule)) {
                total += count_numbered_tests(rule);
            } else if (folder["data"].is_list()) {
                total += count_of(rule) ? count_values(count_of(rule)).size() : 1;
            }
            if (total > most_listed) return total;
        }
    }
    return total;
}

std::string with_number(const std::string& key, std::size_t number, std::size_t last) {
    return fmt::format("{:0{}}", number, std::to_string(last).size()) + (key.empty() ? "" : "-") +
           key;
}

std::string path_in(const std::string& folder, const std::string& name) {
    return folder.empty() ? name : folder + "/" + name;
}

RuleOptions with_own_options(RuleOptions options, const Yaml& rule) {
    if (!rule.is_map()) return options;
    if (rule.has_key("solution")) options.solution = rule["solution"];
    options.salt = rule["random_salt"].or_else(options.salt);
    options.retries = rule["retries"].or_else(options.retries);
    return options;
}

class OutlineReader {
public:
    explicit OutlineReader(const Yaml& root) : numbered_tests_(count_numbered_tests(root)) {
        if (root && !is_folder_rule(root))
            root.fail("does not describe the folder data", "Put its tests below 'data:'");
        if (root["data"].is_list())
            root["data"].fail("is a list", "Write it as 'sample:' and 'secret:'");
        read_folder({.rule = root, .options = with_own_options({}, root)});
    }

    Outline take() { return std::move(outline_); }

private:
    /// Indices into Outline::tests.
    using Members = std::vector<std::size_t>;

    void note_fault(const Yaml& value, const std::string& cause, const std::string& remedy) {
        if (outline_.fault.empty())
            outline_.fault = InputError(value.place(), cause, remedy).what();
    }

    void check_name(const Listed& listed, const std::string& name) {
        if (!is_allowed_name(name) || name.size() > NAME_MAX - 20 || name.ends_with(".in") ||
            name == "test_group") {
            note_fault(listed.rule, "'" + name + "' is not a name for a test or a group",
                       "Use letters, digits, '_', '.' and '-', and no suffix. Only the items of a "
                       "list can have no name");
        }
    }

    std::size_t add(ListedTest test) {
        if (outline_.tests.size() >= most_listed) {
            test.rule.fail("the file lists more than " + std::to_string(most_listed) + " tests",
                           "List fewer");
        }
        if (!names_.insert(test.name).second)
            note_fault(test.rule, test.name + " is given twice", "Keep one of them");
        outline_.tests.push_back(std::move(test));
        return outline_.tests.size() - 1;
    }

    void read_test(const Listed& listed, const std::string& folder, Members& members) {
        const Yaml count = count_of(listed.rule);
        std::vector<std::int64_t> values = count ? count_values(count) : std::vector<int64_t>{1};
        if (values.empty() || values.size() > most_counted) {
            note_fault(count, "does not give 1 to 100 different whole numbers",
                       "Write a number, a list, or a range such as 3..=7");
            if (values.empty()) values = {1};
        }
        const auto [least, most] = std::ranges::minmax(values);
        const std::size_t width =
            static_cast<std::size_t>(most - least) + 1 == values.size()
                ? std::max(std::to_string(least).size(), std::to_string(most).size())
                : 1;
        for (const std::int64_t value : values) {
            ListedTest test{listed, count ? std::optional(value) : std::nullopt};
            std::string stem = listed.numbered
                                   ? with_number(listed.key, ++test_number_, numbered_tests_)
                                   : listed.key;
            check_name(listed, stem);
            if (count) stem += fmt::format("-{:0{}}", value, width);
            test.name = path_in(folder, stem);
            members.push_back(add(std::move(test)));
            by_key_[listed.key].push_back(std::make_shared<Members>(1, members.back()));
        }
        if (!listed.rule.is_map()) return;
        listed.rule.warn_of_unknown_keys(fmt::format("{} {}", keys_of_tests, keys_of_both),
                                         outline_.warnings);
    }

    std::set<std::size_t> find_included(const Yaml& keys) {
        std::set<std::size_t> included;
        for (const Yaml& key : keys.items()) {
            const auto found = by_key_.find(key.text());
            if (found == by_key_.end()) {
                note_fault(key, "'" + key.text() + "' is not the key of an earlier test or group",
                           "Name one by its key alone, without a number or a path");
            } else if (found->second.size() > 1) {
                note_fault(key, "'" + key.text() + "' is the key of several tests or groups",
                           "Give the one that is meant a key of its own");
            } else {
                included.insert(found->second.front()->begin(), found->second.front()->end());
            }
        }
        return included;
    }

    // A copy of a copy is the original's, so a folder's members are all originals.
    void include(std::size_t index, const Listed& folder) {
        ListedTest copy = outline_.tests[index];
        copy.original = std::exchange(copy.name, path_in(folder.name, copy.stem()));
        if (!names_.contains(copy.name)) {
            add(std::move(copy));
        } else if (copy.name != copy.original) {
            note_fault(folder.rule["include"],
                       "would give " + copy.original + " the name of another test, " + copy.name,
                       "Rename one of them");
        }
    }

    std::vector<Entry> entries_in_order(const Yaml& item, const Listed& folder) {
        if (!item.is_map()) item.fail("is not a test or a group", "Write it as 'NAME: COMMAND'");
        std::vector<Entry> entries = item.entries();
        if (folder.name.empty()) {
            item.warn_of_unknown_keys(top_folders, outline_.warnings);
            entries.clear();
            for (const std::string& name : split_words(top_folders)) {
                if (item[name]) entries.emplace_back(name, item[name]);
            }
            return entries;
        }
        for (const Yaml& key : item.keys()) {
            if (is_number_or_flag(key))
                note_fault(key, "BAPCtools skips the key " + key.text(), "Put it in quotes");
        }
        if (folder.rule["data"].is_list() && entries.size() != 1) {
            note_fault(item, "an item of a list must have exactly one key",
                       "Indent a test's own keys further than its name");
        }
        std::ranges::stable_sort(entries, {}, &Entry::first);
        return entries;
    }

    Members read_folder(const Listed& folder) {
        if (!names_.insert(folder.name + "/").second)
            note_fault(folder.rule, folder.name + " is given twice", "Keep one of them");
        outline_.folders.push_back(folder);
        folder.rule.warn_of_unknown_keys(
            fmt::format("{} {} {}", keys_of_folders, keys_of_both,
                        folder.name.empty() ? "generators version" : ""),
            outline_.warnings);
        const auto members = std::make_shared<Members>();
        by_key_[folder.key].push_back(members);
        const std::set<std::size_t> included = find_included(folder.rule["include"]);

        const Yaml data = folder.rule["data"];
        std::vector<Entry> entries;
        for (const Yaml& item : data.items())
            std::ranges::move(entries_in_order(item, folder), std::back_inserter(entries));
        const auto groups = static_cast<std::size_t>(
            std::ranges::count_if(entries, is_folder_rule, &Entry::second));
        std::size_t group_number = 0;
        for (const auto& [key, rule] : entries) {
            Listed listed{"", key, data.is_list(), rule, with_own_options(folder.options, rule)};
            if (is_folder_rule(rule)) {
                const std::string name =
                    listed.numbered ? with_number(key, ++group_number, groups) : key;
                check_name(listed, name);
                listed.name = path_in(folder.name, name.empty() ? "_" : name);
                std::ranges::copy(read_folder(listed), std::back_inserter(*members));
            } else if (rule.is_list() || folder.name.empty()) {
                rule.fail("is not a group", "Put its tests below 'data:'");
            } else {
                read_test(listed, folder.name, *members);
            }
        }
        for (const std::size_t test : included) include(test, folder);
        members->insert(members->end(), included.begin(), included.end());
        return *members;
    }

    Outline outline_;
    std::size_t numbered_tests_;
    std::size_t test_number_ = 0;
    std::set<std::string> names_;
    /// The tests of each test or folder that has the key, as far as it has been read.
    std::map<std::string, std::vector<std::shared_ptr<Members>>> by_key_;
};

}  // namespace

Outline read_outline(const Yaml& root) {
    return OutlineReader(root).take();
}

}  // namespace judge::package
