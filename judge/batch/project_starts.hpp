// The files in which a student's program may start.
#pragma once

#include "batch/project_files.hpp"

namespace judge::batch {

/// More than one if it is unclear which counts.
FileList starts_of(const ProjectFiles& files);

}  // namespace judge::batch
