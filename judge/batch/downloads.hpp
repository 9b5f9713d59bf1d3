// Recognises a class's download from Moodle or Canvas, or its clones from GitHub Classroom.
#pragma once

#include <functional>

#include "batch/submission_files.hpp"
#include "model/results.hpp"

namespace judge::batch {

struct Student {
    /// Differs from that of every other student.
    std::string name;
    Tags tags;
    /// What a clone's name starts with.
    std::string assignment;
};

struct Download {
    /// The folder that now holds one folder for each student. Null if this is no download.
    const SubmissionFile* top = nullptr;
    /// By the name of the student's folder.
    std::map<std::string, Student> students;
    Strings warnings;
};

using NamesProblem = std::function<bool(const std::string&)>;

/// Gathers each student's files into one folder, under the names that the student gave them.
/// Anything that is no download is left as it is.
Download regroup_download(SubmissionFile& root, const NamesProblem& names_problem);

}  // namespace judge::batch
