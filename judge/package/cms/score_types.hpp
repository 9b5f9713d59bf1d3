// The score type that task.yaml states: Sum, GroupMin, GroupMul or GroupThreshold.
#pragma once

#include "package/olympiad/task.hpp"

namespace judge::package {

void arrange_by_score_type(std::vector<Test> tests, const Yaml& type, const Yaml& parameters,
                           Problem& problem);

}  // namespace judge::package
