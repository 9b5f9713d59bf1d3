#include "package/bapctools/stored.hpp"

#include <algorithm>

namespace judge::package {
namespace {

bool is_number(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

// BAPCtools puts a number before the names in a list, and after those of a rule with a `count`.
bool could_be_named(std::string_view stem, std::string_view key, bool numbered, bool counted) {
    const std::size_t last = stem.rfind('-');
    if (counted && last != stem.npos && is_number(stem.substr(last + 1))) {
        std::string_view rest = stem.substr(0, last);
        if (could_be_named(rest, key, numbered, false)) return true;
        if (!rest.ends_with('-')) return false;
        rest.remove_suffix(1);  // The count is negative.
        return could_be_named(rest, key, numbered, false);
    }
    if (!numbered) return stem == key;
    const std::size_t first = std::min(stem.find('-'), stem.size());
    return stem == key || (is_number(stem.substr(0, first)) &&
                           stem.substr(std::min(first + 1, stem.size())) == key);
}

// An empty rule stands for a file that was written by hand, and some rules make only a display.
bool makes_an_input(const ListedTest& test, const fs::path& generators) {
    const Yaml& rule = test.rule;
    if (!rule.is_map()) return !rule.text().empty();
    if (rule["generate"] || rule["input"] || rule["in"]) return true;
    if (!rule["copy"]) return false;
    std::error_code ignored;
    return (test.top() != "sample" && !test.original.starts_with("sample/")) ||
           fs::exists(generators / (rule["copy"].text() + ".in"), ignored);
}

// Gives each stored name to at most one entry.
class Claims {
public:
    void offer(const fs::path& name) { stems_in_[name.parent_path()].insert(name.filename()); }

    std::optional<std::string> take_exact(const std::string& folder, const Listed& listed) {
        if (stems_in_[folder].erase(listed.stem()) == 0) return std::nullopt;
        return fs::path(folder) / listed.stem();
    }

    std::optional<std::string> take_alike(const std::string& folder, const Listed& listed,
                                          bool counted) {
        std::string_view key = listed.key;
        if (key.ends_with(".in")) key.remove_suffix(3);
        std::set<std::string>& stems = stems_in_[folder];
        const auto found = std::ranges::find_if(stems, [&](const std::string& stem) {
            return could_be_named(stem, key, listed.numbered, counted);
        });
        if (found == stems.end()) return std::nullopt;
        return fs::path(folder) / stems.extract(found).value();
    }

private:
    std::map<std::string, std::set<std::string>> stems_in_;
};

}  // namespace

StoredNames find_stored(const Outline& outline, const Strings& stored, const fs::path& generators) {
    Claims folders;
    Claims tests;
    for (const std::string& name : stored) {
        tests.offer(name);
        for (fs::path above = fs::path(name).parent_path(); above.has_relative_path();
             above = above.parent_path())
            folders.offer(above);
    }
    StoredNames names;
    for (const Listed& folder : outline.folders) {
        const std::string parent = names.folders[folder.folder()];
        auto name = folders.take_exact(parent, folder);
        if (!name) name = folders.take_alike(parent, folder, false);
        names.folders[folder.name] = name.value_or(fs::path(parent) / folder.stem());
    }
    std::vector<const ListedTest*> open;
    for (const ListedTest& test : outline.tests) {
        if (const auto name = tests.take_exact(names.folders[test.folder()], test)) {
            names.tests[test.name] = *name;
        } else if (makes_an_input(test, generators)) {
            open.push_back(&test);
        }
    }
    SelfTests any;
    for (const ListedTest* test : open) {
        const std::string& folder = names.folders[test->folder()];
        if (const auto name = tests.take_alike(folder, *test, test->count.has_value())) {
            names.tests[test->name] = *name;
        } else if (test->is_graded() && test->original.empty()) {
            names.missing.push_back(test->name);
        } else if (self_tests_in(test->top(), any) != nullptr) {
            names.missing_self_tests.push_back(test->name);
        }
    }
    return names;
}

}  // namespace judge::package
