#include "package/icpc/unmade_tests.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/yaml.hpp"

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

bool is_folder(const Yaml& rule) {
    return rule.is_map() && (rule["data"] || rule["include"] || rule["testdata.yaml"] ||
                             rule["test_group.yaml"] || rule["type"].text() == "directory");
}

// An empty rule stands for a file that was written by hand, and some rules make only a display.
bool makes_an_input(const Yaml& rule) {
    if (!rule.is_map()) return !rule.text().empty();
    if (rule["copy"] && rule["copy"].text().find("interaction") != std::string::npos) return false;
    return rule["generate"] || rule["input"] || rule["in"] || rule["copy"];
}

// A number, a list of values, or a range such as `3..=7`.
std::size_t count_of(const Yaml& rule) {
    const Yaml count = rule.is_map() ? rule["count"] : Yaml();
    if (count.is_list()) return count.items().size();
    const std::string text = count.text("1");
    const std::size_t dots = text.find("..=");
    const double first = dots == text.npos ? 1 : parse_number(text.substr(0, dots)).value_or(1);
    const double last = parse_number(text.substr(dots == text.npos ? 0 : dots + 3)).value_or(first);
    return static_cast<std::size_t>(std::clamp(last - first + 1, 0.0, 1e6));
}

class Search {
public:
    Search(const IcpcLayout& layout, const Problem& problem) {
        for (const Test& test : problem.tests) add_path(test.name);
        // A sample of an interactive problem may be only a dialogue.
        const auto data = layout.part("data");
        const auto samples = data ? layout.tree().find(*data, "sample") : std::nullopt;
        if (!samples || !fs::is_directory(*samples)) return;
        for (const TreeEntry& file : layout.tree().list(*samples))
            add_path("sample/" + file.name.substr(0, file.name.find('.')));
    }

    void look_in(const Yaml& folder, const std::string& path) {
        const bool numbered = folder["data"].is_list();
        std::set<std::string> unclaimed = stems_in_[path];
        for (const Yaml& item : folder["data"].items()) {
            for (const auto& [key, rule] : item.entries()) {
                const std::string name = key.ends_with(".in") ? key.substr(0, key.size() - 3) : key;
                if (is_folder(rule)) {
                    look_in(rule,
                            path + "/" + claim(unclaimed, name, numbered, false).value_or(name));
                } else if (makes_an_input(rule)) {
                    look_for(name, rule, numbered, path, unclaimed);
                }
            }
        }
    }

    const Strings& missing() const { return missing_; }

private:
    void add_path(const fs::path& test) {
        for (fs::path path = test; path.has_parent_path(); path = path.parent_path())
            stems_in_[path.parent_path()].insert(path.filename());
    }

    static std::optional<std::string> claim(std::set<std::string>& stems, const std::string& name,
                                            bool numbered, bool counted) {
        const auto found = std::ranges::find_if(stems, [&](const std::string& stem) {
            return could_be_named(stem, name, numbered, counted);
        });
        if (found == stems.end()) return std::nullopt;
        return std::move(stems.extract(found).value());
    }

    void look_for(const std::string& name, const Yaml& rule, bool numbered, const std::string& path,
                  std::set<std::string>& unclaimed) {
        for (std::size_t left = count_of(rule); left > 0; --left) {
            if (claim(unclaimed, name, numbered, rule.is_map() && rule["count"])) continue;
            return missing_.push_back(path + "/" + (name.empty() ? "(a numbered test)" : name));
        }
    }

    std::map<std::string, std::set<std::string>> stems_in_;
    Strings missing_;
};

}  // namespace

void refuse_unmade_tests(const IcpcLayout& layout, bool allowed, Problem& problem) {
    std::string origin = "generators.yaml";
    Strings missing;
    try {
        const auto file = layout.tree().find_yaml(layout.root(), "generators/generators");
        if (!file) return;
        origin = file->string();
        Search search(layout, problem);
        const Yaml data = Yaml::load(*file)["data"];
        for (const char* top : {"sample", "secret"}) search.look_in(data[top], top);
        missing = search.missing();
    } catch (const InputError& error) {
        return problem.assumptions.push_back(
            std::string(
                "generators.yaml cannot be read, so tests that only it lists are missed: ") +
            error.what());
    }
    if (missing.empty()) return;
    const std::string cause = "lists tests that are not in data/: " + list_some(missing);
    if (allowed)
        return problem.assumptions.push_back(origin + ": " + cause + ". They are left out.");
    throw InputError(origin, cause,
                     "Make them with BAPCtools ('bt generate'), or pass --plain to grade on the "
                     "other tests alone");
}

}  // namespace judge::package
