// What a teacher must know about the files that a student's program has and lacks.
#pragma once

#include "batch/programs.hpp"
#include "batch/project_files.hpp"

namespace judge::batch {

/// `used` is what the start uses, and has it first. `members` is all that goes with it.
void add_project_warnings(const ProjectFiles& files, const FileChoice& choice, const FileList& used,
                          const FileList& members, Program& program);

}  // namespace judge::batch
