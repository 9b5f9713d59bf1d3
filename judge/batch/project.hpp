// Finds the program in a student's project, apart from its tests, its copies and its tools' files.
#pragma once

#include "batch/programs.hpp"
#include "batch/project_files.hpp"

namespace judge::batch {

/// Paths are below the project's folder.
class Project {
public:
    Project(const SubmissionFile& folder, const FileChoice& choice,
            const ProjectFiles::IsApart& is_apart = {});

    /// One for each file that may be the start, by the path of that file or of its folder.
    std::map<std::string, Program> programs() const;
    /// The same, for a folder that is handed in as one program. If it is one, its path is empty.
    std::map<std::string, Program> programs_as_one() const;
    /// One file, with the files that it uses.
    Program program_from(const ProjectFile& start) const;

    const FileList& starts() const { return starts_; }
    const ProjectFiles& files() const { return files_; }

private:
    bool is_alone_in(const std::string& folder, const ProjectFile& start) const;
    FileList with_rest_of(const std::string& folder, const FileList& used) const;
    Program whole_folder(const std::string& folder, const ProjectFile& start) const;
    Program assemble(const ProjectFiles::Used& used, const FileList& members,
                     std::string folder) const;

    const FileChoice& choice_;
    ProjectFiles files_;
    FileList starts_;
};

}  // namespace judge::batch
