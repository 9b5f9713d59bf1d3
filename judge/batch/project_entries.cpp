#include "batch/project_entries.hpp"

#include <algorithm>

#include "batch/project.hpp"

namespace judge::batch {
namespace {

using Programs = std::map<std::string, Program>;

std::string id_below(const Placed& whose, const std::string& path) {
    return path.empty() ? whose.id : whose.id + "/" + path;
}

// Gives the paths of the sources that might have been meant, but are in no program.
Strings report_other_files(const Project& project, const Programs& programs, const Placed& whose,
                           PlacedEntries& entries) {
    std::set<const SubmissionFile*> held;
    for (const auto& [path, program] : programs) {
        for (const Program::File& file : program.files) held.insert(file.node);
    }
    Strings unused;
    for (const ProjectFile& file : project.files().all()) {
        if (held.contains(file.node) || file.is_in_build_folder) continue;
        const std::string id = id_below(whose, file.path);
        const bool is_source = file.is_code && !file.outline.is_header;
        if (file.node->kind == SubmissionFile::Kind::unreadable && file.counts) {
            entries.add({id, whose.author, whose.problem, file.node->error});
        } else if (!file.counts) {
            entries.skip(id, "does not match --only");
        } else if (file.is_test) {
            entries.skip(id, "is the author's own test");
        } else if (is_source) {
            entries.skip(id, "is not used by the program");
            if (!file.text.view().empty()) unused.push_back(file.path);
        } else if (!programs.contains("")) {
            entries.add_stray({id, whose.author, whose.problem, "", {file.node}});
        }
        if (is_foreign_archive(*file.node) && file.counts) unused.push_back(file.path);
    }
    for (const std::string& path : project.files().build_folders())
        entries.skip(id_below(whose, path), "is a build folder");
    for (const auto& [path, folder] : project.files().folders()) {
        if (folder->children.empty())
            entries.skip(id_below(whose, path.substr(0, path.size() - 1)), "is empty");
    }
    return unused;
}

void place_programs(const Project& project, const Programs& programs, const Placed& whose,
                    PlacedEntries& entries) {
    Strings unused = report_other_files(project, programs, whose, entries);
    for (auto [path, program] : programs) {
        append(program.warnings, whose.program.warnings);
        if (!unused.empty() && program.error.empty()) {
            program.doubts.push_back("was graded without " + list_some(std::exchange(unused, {})) +
                                     ". If that is wrong, name the right files with --only.");
        }
        entries.add({id_below(whose, path), whose.author, whose.problem, "", std::move(program)});
    }
}

}  // namespace

void place_project(const SubmissionFile& folder, const Placed& whose, const FileChoice& choice,
                   PlacedEntries& entries) {
    const Project project(folder, choice);
    place_programs(project, project.programs(), whose, entries);
}

void place_project_as_one(const SubmissionFile& folder, const Placed& whose,
                          const FileChoice& choice, PlacedEntries& entries) {
    const Project project(folder, choice);
    if (project.starts().empty()) {
        return entries.add({whose.id, whose.author, whose.problem,
                            whose.id + ": has no program that counts. Name it with --only."});
    }
    place_programs(project, project.programs_as_one(), whose, entries);
}

}  // namespace judge::batch
