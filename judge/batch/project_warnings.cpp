#include "batch/project_warnings.hpp"

#include <algorithm>

#include "batch/file_roles.hpp"

namespace judge::batch {
namespace {

void add_omissions(const ProjectFiles& files, const FileList& members, Program& program) {
    std::set<std::string> tests;
    for (const ProjectFile& file : files.all()) {
        if (file.is_test && file.counts && !is_among(members, file)) tests.insert(file.node->name);
    }
    for (const std::string& script : files.build_scripts())
        program.warnings.push_back(script +
                                   ": was not run. The judge builds with its own commands.");
    if (tests.empty()) return;
    program.warnings.push_back(list_some({tests.begin(), tests.end()}) +
                               ": left out, as the author's own tests.");
}

void add_other_starts(const ProjectFiles& files, const FileChoice& choice, const FileList& used,
                      const FileList& members, Program& program) {
    const ProjectFile& start = *used.front();
    Strings others;
    for (const ProjectFile& file : files.all()) {
        if (!file.is_code || file.is_test || &file == &start) continue;
        const auto is_earlier = [&file](const ProjectFile* own) {
            return own->path == file.original && own->text.view() != file.text.view();
        };
        if (!file.counts && !choice.is_settled(*file.node) &&
            std::ranges::any_of(used, is_earlier)) {
            program.doubts.push_back("--only passes over " + file.path +
                                     ", which may be a later upload of " + file.original + ".");
        }
        const Outline& outline = file.outline;
        const bool may_be_meant =
            is_among(used, file)
                ? outline.means_to_start && outline.reads_input && !is_called_main(start)
                : is_among(members, file) && !outline.is_header && file.node->name != "__init__.py";
        if (!file.counts || !may_be_meant) continue;
        const auto version = std::ranges::find_if(used, [&](const ProjectFile* own) {
            return own != &start && are_named_as_versions(own->path, file.path);
        });
        if (version == used.end() || is_among(used, file)) {
            others.push_back(file.path);
        } else {
            program.doubts.push_back("uses " + (*version)->path + ", not " + file.path +
                                     ". If that is wrong, name the right files with --only.");
        }
    }
    if (others.empty()) return;
    program.doubts.push_back("was started in " + start.path + ", not in " + list_some(others) +
                             ". If that is wrong, name the right file with --only.");
}

bool is_copy_of_any(const FileList& used, std::string_view text) {
    return std::ranges::any_of(used,
                               [text](const ProjectFile* own) { return own->text.view() == text; });
}

void add_misnamed_programs(const ProjectFiles& files, const FileChoice& choice,
                           const FileList& used, Program& program) {
    const auto first_part = [](const ProjectFile& file) {
        return original_name(file.node->name.substr(0, file.node->name.find('.')));
    };
    Strings paths;
    for (const ProjectFile& file : files.all()) {
        if (!file.node->is_misnamed_program || file.is_in_build_folder) continue;
        // A glob for everyone does not choose between `sum.py` and `sum.py.txt`.
        const bool is_open = file.counts || (!choice.is_settled(*file.node) &&
                                             first_part(file) == first_part(*used.front()));
        if (is_open && !is_copy_of_any(used, text_or_nothing(*file.node).view()))
            paths.push_back(file.path);
    }
    if (paths.empty()) return;
    program.doubts.push_back("was graded without " + list_some(paths) +
                             ", which may hold a later program but has no language's suffix. "
                             "Save that as a source, or name " +
                             used.front()->path + " with --only.");
}

void add_versions_in_build_folders(const ProjectFiles& files, const FileChoice& choice,
                                   const FileList& used, Program& program) {
    Strings paths;
    for (const ProjectFile& file : files.all()) {
        if (!file.is_code || !file.is_in_build_folder || !choice.counts(*file.node) ||
            is_copy_of_any(used, file.text.view()))
            continue;
        const auto is_version = [&file](const ProjectFile* own) {
            return own->outline.family == file.outline.family &&
                   are_named_as_versions(own->path, file.path);
        };
        if ((file.outline.can_start && file.outline.reads_input) ||
            std::ranges::any_of(used, is_version))
            paths.push_back(file.path);
    }
    if (paths.empty()) return;
    program.doubts.push_back("was graded without " + list_some(paths) +
                             ", which lies in a build folder but may be a later version. Name the "
                             "right file with --only.");
}

void add_mixed_languages(const FileList& members, Program& program) {
    Strings c_sources;
    Strings cpp_sources;
    for (const ProjectFile* file : members) {
        const auto includes_it = [file](const ProjectFile* user) {
            return std::ranges::any_of(user->outline.needed_files, [file](const std::string& path) {
                return ("/" + file->original).ends_with("/" + path);
            });
        };
        if (file->outline.family == ".c" && !file->outline.is_header &&
            std::ranges::none_of(members, includes_it))
            (file->path.ends_with(".c") ? c_sources : cpp_sources).push_back(file->path);
    }
    if (c_sources.empty() || cpp_sources.empty()) return;
    program.doubts.push_back("mixes C (" + list_some(c_sources) + ") with C++ (" +
                             list_some(cpp_sources) +
                             "). The judge builds one language, so the other's sources were not "
                             "built. If the program needs them, grade it yourself.");
}

}  // namespace

void add_project_warnings(const ProjectFiles& files, const FileChoice& choice, const FileList& used,
                          const FileList& members, Program& program) {
    add_omissions(files, members, program);
    add_other_starts(files, choice, used, members, program);
    add_misnamed_programs(files, choice, used, program);
    add_versions_in_build_folders(files, choice, used, program);
    add_mixed_languages(members, program);
}

}  // namespace judge::batch
