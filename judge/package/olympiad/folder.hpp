// The folder of an olympiad task, and the jury's programs in it.
#pragma once

#include "package/read_options.hpp"
#include "package/tree.hpp"

namespace judge::package {

/// Only the files that are used are checked, since juries' folders hold much else.
class TaskFolder {
public:
    explicit TaskFolder(const ProblemFolder& folder) : root_(folder.path), tree_(folder.bounds()) {}

    const fs::path& root() const { return root_; }
    /// By a path from the root.
    std::optional<fs::path> find(const fs::path& relative) const {
        return tree_.find(root_, relative);
    }
    /// The same for a file that must be there. Messages start with `place`, if that names the file.
    fs::path require(const fs::path& relative, const std::string& place = "") const;
    /// The paths from the root of a folder's entries, by name. None if it is missing.
    std::vector<fs::path> list(const fs::path& relative) const;

    /// The path from the root of the source of a program that is named without its suffix, by any
    /// of these names. Throws an InputError if there are several, or only a compiled one.
    std::optional<fs::path> find_program(const Strings& names) const;
    /// With the headers or modules beside it that it names. Included sources go to the library.
    Source read_program(const fs::path& relative, Problem& problem) const;
    /// Adds the files in and below `folder` that a program includes or imports, directly or not.
    void add_named_files(const fs::path& folder, Source& program) const;
    /// Gives a program a file that it may open as it runs, if there is one of this name in
    /// `folder`.
    void add_data_file(const fs::path& folder, const std::string& name, Source& program) const;

    /// Builds submissions with `FOLDER/NAME.EXT` for the first name that is there, and allows only
    /// the languages that have one. Says whether any has.
    bool read_graders(const Strings& folders, const Strings& names, Problem& problem) const;

private:
    fs::path root_;
    Tree tree_;
};

bool has_source_suffix(const fs::path& file);
/// Whether it is no submission, but is built with one.
bool is_part_of_grader(const fs::path& file);
/// `python2` if a script's first line asks for that, or for a `python` that needs it.
/// Otherwise empty, and the suffix decides.
std::string language_by_first_line(const fs::path& file, std::string_view text);

}  // namespace judge::package
