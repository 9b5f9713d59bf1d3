// The files of an ICPC package's `data` folder, as a tree in the order in which tests count.
#pragma once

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
    std::vector<DataNode> children;
};

/// Where the tests of a top folder of `data` go if they are self-tests. Otherwise null.
std::vector<Test>* self_tests_in(std::string_view folder, SelfTests& self_tests);

/// The root, with `sample`, `secret` and any folders of self-tests below it. Generated tests are
/// listed among the others.
DataNode read_data(const IcpcLayout& layout, const Recipes& recipes, bool interactive,
                   Reading reading, Strings& warnings);

}  // namespace judge::package
