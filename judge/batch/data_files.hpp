// The files of a hand-in that a program may open as it runs, since its strings name them.
#pragma once

#include "batch/project_files.hpp"

namespace judge::batch {

struct DataFiles {
    FileList files;
    /// By the path below the working folder at which the program looks for one.
    std::map<std::string, const ProjectFile*> by_opened_path;
    Strings warnings;
};

/// `used` is the program's code, with its start first.
DataFiles data_files_of(const FileList& used, const ProjectFiles& project);

}  // namespace judge::batch
