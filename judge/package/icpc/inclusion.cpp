#include "package/icpc/inclusion.hpp"

#include <set>

namespace judge::package {
namespace {

constexpr std::size_t most_including_groups = 200;
constexpr std::size_t most_included_tests = 20'000;

std::string included_name(const std::string& group, std::string_view original) {
    if (constexpr std::string_view usual = "secret/"; original.starts_with(usual))
        original.remove_prefix(usual.size());
    return group + "/" + replace_all(original, "/", "-");
}

// An export stores its included tests, beside the file that includes them.
bool is_stored_copy(const Test& copy, const Test& original) {
    const auto same = [](const fs::path& one, const fs::path& other) {
        if (one.empty() || other.empty()) return one.empty();
        return read_file(one).view() == read_file(other).view();
    };
    return !copy.recipe && same(copy.input, original.input) && same(copy.answer, original.answer);
}

class Includer {
public:
    Includer(const Yaml& includes, const DataNode& data) : tests_(tests_below(data)) {
        for (const auto& [group, sources] : includes.entries()) {
            check_test_path(group, sources, true);
            if (!sources_.emplace(group, sources).second)
                sources.fail("is given twice", "List all that it includes under one key");
        }
        if (sources_.size() > most_including_groups) {
            includes.fail("has more than " + std::to_string(most_including_groups) + " groups",
                          "Use fewer");
        }
    }

    void add_to(DataNode& data) {
        std::map<std::string, std::string> originals;
        for (const auto& [group, sources] : sources_) {
            for (const std::string& original : included_by(group)) {
                const std::string name = included_name(group, original);
                if (!originals.emplace(name, original).second || is_taken(name, original)) {
                    sources.fail("would give " + original + " the name of another test, " + name,
                                 "Rename or remove one of them");
                }
                if (originals.size() > most_included_tests) {
                    sources.fail(
                        "makes more than " + std::to_string(most_included_tests) + " tests",
                        "Include fewer");
                }
            }
        }
        // A stored copy has settings of its own.
        for (const auto& [name, original] : originals)
            put_test(data, repeat_of(tests_.at(tests_.contains(name) ? name : original), name));
    }

private:
    bool is_taken(const std::string& name, const std::string& original) const {
        const auto other = tests_.find(name);
        return other != tests_.end() &&
               !is_stored_copy(*other->second.test, *tests_.at(original).test);
    }

    // The tests of a group, with those that it and the groups within it include.
    std::set<std::string> tests_of(const Yaml& source) {
        const std::string name = source.required().text();
        std::set<std::string> found;
        std::set<std::string> copies;
        for (const auto& [group, sources] : sources_) {
            if (!is_within(group, name)) continue;
            if (open_.contains(group))
                source.fail("'" + name + "' would make " + group + " include itself", "Remove it");
            for (const std::string& original : included_by(group)) {
                found.insert(original);
                copies.insert(included_name(group, original));
            }
        }
        Strings choices;
        for (const auto& [test, node] : tests_) {
            if (is_within(test, name) && !copies.contains(test)) found.insert(test);
            append(choices, {test, fs::path(test).parent_path()});
        }
        if (!found.empty()) return found;
        source.fail("there is no test or group '" + name + "'",
                    suggest(name, choices, "Name one by its path, such as secret/1-small"));
    }

    const std::set<std::string>& included_by(const std::string& group) {
        if (const auto known = included_.find(group); known != included_.end())
            return known->second;
        open_.insert(group);
        std::set<std::string> found;
        for (const Yaml& source : sources_.at(group).required().items()) {
            check_test_path(source.text(), source, true);
            found.merge(tests_of(source));
        }
        open_.erase(group);
        std::erase_if(found, [&group](const std::string& test) { return is_within(test, group); });
        return included_[group] = std::move(found);
    }

    std::map<std::string, DataNode> tests_;
    std::map<std::string, Yaml> sources_;
    std::map<std::string, std::set<std::string>> included_;
    /// The groups whose includes are being followed.
    std::set<std::string> open_;
};

}  // namespace

void include_tests(const Yaml& includes, DataNode& data) {
    if (includes) Includer(includes, data).add_to(data);
}

}  // namespace judge::package
