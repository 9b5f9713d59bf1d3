// The files of a student's project, and which of them use which.
#pragma once

#include "batch/file_choice.hpp"
#include "batch/outline.hpp"

namespace judge::batch {

struct ProjectFile {
    const SubmissionFile* node = nullptr;
    /// Below the project's folder.
    std::string path;
    /// The path that it had before a second upload renamed it. Otherwise the same as `path`.
    std::string original;
    /// A source or a header. Only these have a text and an outline.
    bool is_code = false;
    /// It may be the start. Other files are taken only where the program needs them.
    bool counts = true;
    bool is_in_build_folder = false;
    bool is_test = false;
    /// It has a test's name, but seems to be the program.
    bool may_be_test = false;
    Bytes text;
    Outline outline;

    /// Empty, or with a slash at its end.
    std::string folder() const { return path.substr(0, path.rfind('/') + 1); }
    std::size_t depth() const;
};

using FileList = std::vector<const ProjectFile*>;

bool is_among(const FileList& files, const ProjectFile& file);
bool is_called_main(const ProjectFile& file);
bool any_reads_input(const FileList& files);
/// The steps up, and then the steps down, from one file's folder to the other's.
std::pair<std::ptrdiff_t, std::ptrdiff_t> steps_between(const ProjectFile& from,
                                                        const ProjectFile& to);
/// Whether one is a copy of the other, so that no program can have both.
bool are_versions(const ProjectFile& left, const ProjectFile& right);

class ProjectFiles {
public:
    using IsApart = std::function<bool(const SubmissionFile&)>;

    /// Passes over the files and folders for which `is_apart` holds.
    ProjectFiles(const SubmissionFile& folder, const FileChoice& choice, const IsApart& is_apart);
    ProjectFiles(const ProjectFiles&) = delete;
    ProjectFiles& operator=(const ProjectFiles&) = delete;

    struct Used {
        /// The start comes first.
        FileList files;
        /// Versions of one file, if nothing tells which of them is meant.
        Strings rivals;
        /// Headers that are included in another letter case, by the path in that case.
        std::map<std::string, const ProjectFile*> respelled;
    };
    /// The files that `start` uses, directly or not.
    Used used_by(const ProjectFile& start) const;
    /// Whether the program needs it under the name that it had at first.
    bool needs_original_name(const ProjectFile& file) const;

    const std::vector<ProjectFile>& all() const { return files_; }
    /// By path, which is empty or ends in a slash.
    const std::map<std::string, const SubmissionFile*>& folders() const { return folders_; }
    const Strings& build_folders() const { return build_folders_; }
    /// Their names, without folders.
    const std::set<std::string>& build_scripts() const { return build_scripts_; }

private:
    void gather(const SubmissionFile& folder, const std::string& prefix, const IsApart& is_apart);
    void read_code();
    void index();
    void mark_tests();
    void take_nearest(const ProjectFile& user, FileList offers, bool by_path, Used& used) const;
    void take_in_other_case(const ProjectFile& user, const std::string& path, Used& used) const;
    bool is_set_aside(const ProjectFile& version, const ProjectFile& taken, const Used& used) const;

    std::vector<ProjectFile> files_;
    std::map<std::string, const SubmissionFile*> folders_;
    Strings build_folders_;
    std::set<std::string> build_scripts_;
    std::set<std::string> needed_files_;
    /// By each end of their paths.
    std::map<std::string, FileList> by_path_;
    std::map<std::string, FileList> by_defined_name_;
};

}  // namespace judge::batch
