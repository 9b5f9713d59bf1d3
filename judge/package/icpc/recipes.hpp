// Reads `generators/judge.yaml`, our one extension to the ICPC format: how to make tests.
#pragma once

#include <map>

#include "model/problem.hpp"
#include "package/icpc/layout.hpp"

namespace judge::package {

/// By test name.
using Recipes = std::map<std::string, Recipe>;

constexpr double largest_stress_size = 1e15;

std::optional<fs::path> find_recipe_file(const IcpcLayout& layout);

/// Also gives the problem its generators, the solver that makes answers and, if it is read whole,
/// its stress recipes.
Recipes read_recipes(const IcpcLayout& layout, Reading reading, Problem& problem);

}  // namespace judge::package
