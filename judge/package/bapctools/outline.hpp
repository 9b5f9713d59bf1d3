// The folders and tests that `generators.yaml` lists, under the names that BAPCtools gives them.
#pragma once

#include "base/yaml.hpp"

namespace judge::package {

/// What a rule takes from the nearest folder that sets it.
struct RuleOptions {
    /// Absent if nothing names one. A null value says that there is none.
    std::optional<Yaml> solution;
    Yaml salt;
    Yaml retries;
};

/// An entry of a folder's `data`.
struct Listed {
    /// The path below `data`.
    std::string name;
    std::string key;
    /// It is in a list, so its name starts with a number.
    bool numbered = false;
    Yaml rule;
    RuleOptions options;

    std::string folder() const { return fs::path(name).parent_path(); }
    std::string stem() const { return fs::path(name).filename(); }
    std::string top() const { return name.substr(0, name.find('/')); }
    bool is_graded() const { return top() == "sample" || top() == "secret"; }
};

struct ListedTest : Listed {
    /// Its own value, if its rule has a `count`.
    std::optional<std::int64_t> count;
    /// The name of the test that its folder includes as this one. Empty for any other.
    std::string original;
};

struct Outline {
    /// The root first, and each before those within it.
    std::vector<Listed> folders;
    /// Each before its included copies.
    std::vector<ListedTest> tests;
    /// The first reason why BAPCtools would refuse the file. The lists are then a best effort,
    /// which still shows whether an older version has made the tests.
    std::string fault;
    Strings warnings;
};

/// Throws an InputError only if there is no telling what the file lists.
Outline read_outline(const Yaml& root);

}  // namespace judge::package
