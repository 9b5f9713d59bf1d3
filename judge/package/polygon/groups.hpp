// Maps Polygon's points, groups and dependencies onto subtasks.
#pragma once

#include "model/problem.hpp"

namespace judge::package {

struct PolygonGroup {
    std::string name;
    /// All or nothing, as against a sum over its tests.
    bool complete = false;
    std::optional<double> points;
    Strings dependencies;
};

struct PolygonTestset {
    std::string name;
    std::vector<Test> tests;
    /// Names each test's group, or is empty for a test with none.
    Strings memberships;
    std::vector<PolygonGroup> groups;
};

/// Gives the problem the tests of all the testsets. In a scored problem they are put in the order
/// of their groups, each group after those that it depends on.
void arrange_polygon_tests(std::vector<PolygonTestset> testsets, const std::string& origin,
                           Problem& problem);

}  // namespace judge::package
