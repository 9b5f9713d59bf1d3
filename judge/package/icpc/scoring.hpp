// Reads the keys of `testdata.yaml` and `test_group.yaml` that say how results are aggregated.
#pragma once

#include "base/yaml.hpp"
#include "model/problem.hpp"

namespace judge::package {

/// Changes the settings that a legacy `testdata.yaml` states.
void read_scorer_settings(const Yaml& settings, Problem& problem, ScorerSettings& scorer);
/// Likewise for the old `grading` map of problem.yaml.
void read_scorer_overrides(const Yaml& grading, ScorerSettings& scorer);

/// By the folder's path below `data`.
using FolderSettings = std::map<std::string, Yaml>;

/// By the keys that the settings use, else by the format's version.
Aggregation choose_aggregation(const FolderSettings& settings, const Yaml& grading, bool legacy,
                               Problem& problem);

/// Gives every group its 2025-09 rules, and refuses rules that leave a score undefined.
void read_subtasks(const FolderSettings& settings, Problem& problem);

}  // namespace judge::package
