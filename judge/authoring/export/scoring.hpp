// The keys of `test_group.yaml` and `testdata.yaml` that say how results are aggregated.
#pragma once

#include "authoring/export/parts.hpp"
#include "authoring/export/yaml_map.hpp"

namespace judge::authoring {

/// The default scorer's settings that give a subtask's score. The format ignores the score of a
/// rejected group, so one that is partly passed is accepted.
ScorerSettings as_scorer(const Group& group);

/// Whether the legacy settings of a group, or of one within it, can give a verdict other than that
/// of the first failing test.
bool looks_past_first_failure(const Group& group);

/// Empty in a pass-fail problem that the first failing test decides.
YamlMap scoring_keys(const Job& job, const Group& group);

}  // namespace judge::authoring
