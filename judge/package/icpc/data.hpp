// The files of an ICPC package's `data` folder, as a tree in the order in which tests count.
#pragma once

#include "base/yaml.hpp"
#include "package/icpc/recipes.hpp"

namespace judge::package {

/// A test, or a folder of them.
struct DataNode {
    /// The path below `data`, without a suffix.
    std::string name;
    /// Set for a test; its settings are still to be filled in.
    std::optional<Test> test;
    /// A folder's `test_group.yaml` or `testdata.yaml`, or a test's own YAML file.
    std::optional<fs::path> settings;
    /// In place of that file, where generators.yaml holds its contents.
    Yaml given_settings;
    std::vector<DataNode> children;

    bool has_settings() const { return settings || given_settings; }
};

/// Where the tests of a top folder of `data` go if they are self-tests. Otherwise null.
std::vector<Test>* self_tests_in(std::string_view folder, SelfTests& self_tests);

/// The root, with `sample`, `secret` and any folders of self-tests below it. Generated tests are
/// listed among the others. Other tests may still lack files.
DataNode read_data(const IcpcLayout& layout, const Recipes& recipes, Reading reading,
                   Strings& warnings);

/// The folder of this path, which is added if need be.
DataNode& folder_in(DataNode& root, const std::string& name);
/// Adds a test by its name, in place of any other of that name.
void put_test(DataNode& root, DataNode test);
/// Copies of the tests at any depth, by name.
std::map<std::string, DataNode> tests_below(const DataNode& folder);
/// The same test, to count again under another name.
DataNode repeat_of(DataNode test, const std::string& name);

/// Once every test is in place: sorts them, and refuses any that lacks a file and a recipe.
void finish_data(DataNode& node, bool interactive, Reading reading, Strings& warnings);

}  // namespace judge::package
