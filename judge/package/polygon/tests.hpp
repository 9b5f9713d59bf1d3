// Reads the tests that problem.xml lists: those for submissions, and those for its own programs.
#pragma once

#include "package/polygon/xml.hpp"

namespace judge::package {

/// Gives the problem its limits, tests, groups and generators. Its checker must have been read.
void read_polygon_testsets(const PolygonXml& xml, Problem& problem);

/// The tests of a validator or a checker. Those that must get the verdict `good` are `passing`.
void read_polygon_self_tests(const PolygonXml& xml, pugi::xml_node program, const std::string& good,
                             std::vector<Test>& passing, std::vector<Test>& failing);

}  // namespace judge::package
