// task-maker's gen/cases.gen: named generators and validators, subtasks and constraints.
#pragma once

#include "package/cms/gen.hpp"

namespace judge::package {

void read_cases_gen(const fs::path& file, const TaskFolder& folder, Reading reading, CmsPlan& plan,
                    Problem& problem);

}  // namespace judge::package
