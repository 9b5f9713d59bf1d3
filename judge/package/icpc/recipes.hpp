// Reads `generators/judge.yaml`, our one extension to the ICPC format: how to make tests.
#pragma once

#include <map>

#include "base/yaml.hpp"
#include "model/problem.hpp"
#include "package/icpc/layout.hpp"

namespace judge::package {

/// By test name.
using Recipes = std::map<std::string, Recipe>;

struct RecipeFile {
    /// With their pins.
    Recipes tests;
    /// From a group to the tests and groups that it includes.
    Yaml includes;
};

constexpr double largest_stress_size = 1e15;

std::optional<fs::path> find_recipe_file(const IcpcLayout& layout);

/// Throws an InputError about `place` unless the path is below `sample` or `secret`. If
/// `is_group`, it may be one of those two.
void check_test_path(const std::string& path, const Yaml& place, bool is_group);

/// Also gives the problem its generators, the solver that makes answers and, if it is read whole,
/// its stress recipes.
RecipeFile read_recipes(const IcpcLayout& layout, Reading reading, Problem& problem);

}  // namespace judge::package
