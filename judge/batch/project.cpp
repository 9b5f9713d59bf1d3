#include "batch/project.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "batch/file_roles.hpp"

namespace judge::batch {
namespace {

bool is_among(const FileList& files, const ProjectFile& file) {
    return std::ranges::count(files, &file) > 0;
}

bool is_called_main(const ProjectFile& file) {
    return has({"main", "__main__"}, to_lower(fs::path(file.original).stem().native()));
}

bool is_mentioned_in(const FileList& files, const std::string& text) {
    return std::ranges::any_of(files, [&text](const ProjectFile* file) {
        return file->text.view().find(text) != std::string_view::npos;
    });
}

std::string common_folder(const FileList& files) {
    std::string folder = files.front()->folder();
    for (const ProjectFile* file : files) {
        folder.erase(std::ranges::mismatch(folder, file->path).in1, folder.end());
        folder.erase(folder.rfind('/') + 1);
    }
    return folder;
}

// Whatever is in a program counts toward the limit on its size.
bool may_be_data_of(const FileList& used, const ProjectFile& file) {
    constexpr std::uint64_t largest_unnamed_bytes = mib;
    if (file.node->kind == SubmissionFile::Kind::unreadable) return true;
    std::error_code ignored;
    return !is_document_or_binary(file.node->path) &&
           (fs::file_size(file.node->path, ignored) <= largest_unnamed_bytes ||
            suffix_of(file.path) == ".jar" || is_mentioned_in(used, file.node->stem()));
}

// An IDE lets `src/main.py` say `import src.add`, but Python looks only beside the file it starts.
std::set<std::string> packages_above_start(const FileList& used) {
    const std::string folder = used.front()->folder();
    std::set<std::string> packages;
    for (const ProjectFile* user : used) {
        if (user->outline.family != ".py") continue;
        for (const std::string& needed : user->outline.needed_files) {
            for (const ProjectFile* file : used) {
                if (needed.find('/') == std::string::npos ||
                    !("/" + file->path).ends_with("/" + needed))
                    continue;
                const std::string root = file->path.substr(0, file->path.size() - needed.size());
                if (root != folder && folder.starts_with(root))
                    packages.insert(root + needed.substr(0, needed.find('/')));
            }
        }
    }
    return packages;
}

void copy_packages_beside_start(const FileList& used, const std::string& folder, Program& program) {
    for (const std::string& package : packages_above_start(used)) {
        for (const ProjectFile* file : used) {
            if (!file->path.starts_with(package + "/")) continue;
            const std::string name = used.front()->folder().substr(folder.size()) +
                                     file->path.substr(package.rfind('/') + 1);
            if (std::ranges::count(program.files, name, &Program::File::name) == 0)
                program.files.push_back({file->node, name});
        }
        program.warnings.push_back(package + ": was copied beside " + used.front()->path +
                                   ", so that its imports work as in an IDE.");
    }
}

}  // namespace

Project::Project(const SubmissionFile& folder, const FileChoice& choice,
                 const ProjectFiles::IsApart& is_apart)
    : choice_(choice),
      files_(folder, choice, is_apart),
      starts_(without_side_programs(find_starts())) {}

FileList Project::find_starts() const {
    FileList sources;
    for (const ProjectFile& file : files_.all()) {
        if (file.is_code && file.counts && !file.outline.is_header) sources.push_back(&file);
    }
    const auto keep_if_any = [&sources](const auto& test) {
        if (std::ranges::any_of(sources, test)) std::erase_if(sources, std::not_fn(test));
    };
    keep_if_any([](const ProjectFile* file) { return !file->is_test; });
    keep_if_any([](const ProjectFile* file) { return file->node->name != "__init__.py"; });
    // Without a `main`, a source is still graded: the problem may bring one, or else it is CE.
    const bool has_main = std::ranges::any_of(sources, [](const ProjectFile* file) {
        return file->outline.can_start && !file->outline.is_script;
    });
    if (has_main) keep_if_any([](const ProjectFile* file) { return file->outline.can_start; });

    std::map<const ProjectFile*, FileList> used;
    for (const ProjectFile* file : sources) used[file] = files_.used_by(*file).files;
    FileList wholes = sources;
    std::erase_if(wholes, [&used](const ProjectFile* file) { return used[file].size() == 1; });
    const auto serves = [&used](const ProjectFile* part, const ProjectFile* whole) {
        const bool is_used = std::ranges::any_of(used[whole], [&](const ProjectFile* file) {
            return file == part || (file != whole && file->original == part->original);
        });
        if (!is_used || is_among(used[part], *whole)) return false;
        // An old copy in a folder below may use the program of today.
        return !part->outline.means_to_start || is_called_main(*whole) ||
               (!is_called_main(*part) && whole->depth() <= part->depth());
    };
    FileList starts;
    for (const ProjectFile* file : sources) {
        const auto is_same_upload = [file](const ProjectFile* other) {
            return other->original == file->original && !file->text.view().empty() &&
                   other->text.view() == file->text.view();
        };
        if (std::ranges::none_of(wholes, std::bind_front(serves, file)) &&
            std::ranges::none_of(starts, is_same_upload))
            starts.push_back(file);
    }
    return starts.empty() ? sources : starts;
}

// A script that reads no input, such as one that draws a plot, is no version of a larger program.
FileList Project::without_side_programs(FileList starts) const {
    FileList larger;
    FileList scripts;
    for (const ProjectFile* start : starts) {
        const FileList used = files_.used_by(*start).files;
        if (used.size() > 1) larger.push_back(start);
        if (start->outline.is_script && std::ranges::none_of(used, [](const ProjectFile* file) {
                return file->outline.reads_input;
            }))
            scripts.push_back(start);
    }
    std::erase_if(starts, [&](const ProjectFile* script) {
        return is_among(scripts, *script) &&
               std::ranges::any_of(larger, [&](const ProjectFile* start) {
                   if (start->outline.family != script->outline.family)
                       return !is_among(scripts, *start);
                   return script->depth() > start->depth() &&
                          script->path.starts_with(start->folder()) &&
                          original_name(script->node->name) != original_name(start->node->name);
               });
    });
    return starts;
}

bool Project::is_alone_in(const std::string& folder, const ProjectFile& start) const {
    return std::ranges::none_of(starts_, [&](const ProjectFile* other) {
        return other != &start && other->path.starts_with(folder);
    });
}

std::map<std::string, Program> Project::programs() const {
    std::map<std::string, Program> programs;
    for (const ProjectFile* start : starts_) {
        const FileList used = files_.used_by(*start).files;
        const std::string folder = common_folder(used);
        const auto belongs = [&](const ProjectFile* file) {
            const std::string below = file->folder().substr(folder.size());
            if (file->is_code) return file != start && below.empty();
            return !below.empty() && is_mentioned_in(used, below);
        };
        if (is_alone_in(folder, *start) &&
            (used.size() > 1 || std::ranges::any_of(with_rest_of(folder, used), belongs))) {
            programs[folder.substr(0, folder.size() - 1)] = whole_folder(folder, *start);
        } else {
            programs[start->path] = program_from(*start);
        }
    }
    return programs;
}

std::map<std::string, Program> Project::programs_as_one() const {
    FileList starts = starts_;
    // As in any folder that is one program, `main.py` is the start.
    if (std::ranges::count_if(starts, [](const auto* file) { return is_called_main(*file); }) == 1)
        std::erase_if(starts, [](const ProjectFile* file) { return !is_called_main(*file); });
    if (starts.size() != 1) return programs();
    FileList all;
    for (const ProjectFile& file : files_.all()) all.push_back(&file);
    return {{"", whole_folder(common_folder(all), *starts.front())}};
}

Program Project::program_from(const ProjectFile& start) const {
    const ProjectFiles::Used used = files_.used_by(start);
    return assemble(used, used.files, common_folder(used.files));
}

// A program may need files in ways that its words do not show, so all that do no harm go with it.
FileList Project::with_rest_of(const std::string& folder, const FileList& used) const {
    const auto does_no_harm = [&used](const ProjectFile& file) {
        const Outline& outline = file.outline;
        if (!file.is_code) return !file.is_in_build_folder && may_be_data_of(used, file);
        return file.counts && !file.is_test && outline.family == used.front()->outline.family &&
               (outline.is_script || !outline.can_start) &&
               std::ranges::none_of(
                   used, [&file](const ProjectFile* own) { return are_versions(*own, file); });
    };
    const auto is_in_other_zip = [&](const ProjectFile& file) {
        return to_lower(file.folder()).find(".zip/", folder.size()) != std::string::npos;
    };
    FileList members;
    for (const ProjectFile& file : files_.all()) {
        if (is_among(used, file) ||
            (file.path.starts_with(folder) && !is_in_other_zip(file) && does_no_harm(file)))
            members.push_back(&file);
    }
    return members;
}

Program Project::whole_folder(const std::string& folder, const ProjectFile& start) const {
    const ProjectFiles::Used used = files_.used_by(start);
    const FileList members = with_rest_of(folder, used.files);
    Program program = assemble(used, members, folder);
    program.start = files_.folders().at(folder);
    const bool is_plain = std::ranges::all_of(members, [&](const ProjectFile* file) {
        return (!file->is_code && file->node->kind != SubmissionFile::Kind::program) ||
               file == &start || (is_among(used.files, *file) && !is_called_main(*file));
    });
    if (is_plain && start.folder() == folder && program.packages.empty() &&
        program.files.size() == members.size())
        program.entry_point.clear();
    return program;
}

Program Project::assemble(const ProjectFiles::Used& used, const FileList& members,
                          const std::string& folder) const {
    const ProjectFile& start = *used.files.front();
    Program program{.start = start.node};
    for (const ProjectFile* file : members) {
        const bool is_renamed =
            members.size() > 1 && is_among(used.files, *file) && files_.needs_original_name(*file);
        const std::string name = (is_renamed ? file->original : file->path).substr(folder.size());
        program.files.push_back({file->node, name});
        if (file == &start && members.size() > 1) program.entry_point = name;
        if (is_renamed) {
            program.warnings.push_back(file->node->name + ": was taken as " +
                                       fs::path(name).filename().native() +
                                       ", since a second upload renames a file.");
        }
    }
    copy_packages_beside_start(used.files, folder, program);
    for (const auto& [path, node] : files_.folders()) {
        if (start.outline.family == ".js" && start.path.starts_with(path) &&
            node->made_by_tools.contains("node_modules"))
            program.packages = node->made_by_tools.at("node_modules");
    }
    if (!used.rivals.empty()) {
        program.error = "it is unclear whether " + used.rivals[0] + " or " + used.rivals[1] +
                        " counts. Name that one and " + start.path + " with --only.";
    }
    add_omissions(members, program);
    add_doubts(used.files, members, program);
    return program;
}

void Project::add_omissions(const FileList& members, Program& program) const {
    std::set<std::string> tests;
    for (const ProjectFile& file : files_.all()) {
        if (file.is_test && file.counts && !is_among(members, file)) tests.insert(file.node->name);
    }
    for (const std::string& script : files_.build_scripts())
        program.warnings.push_back(script +
                                   ": was not run. The judge builds with its own commands.");
    if (tests.empty()) return;
    program.warnings.push_back(list_some({tests.begin(), tests.end()}) +
                               ": left out, as the author's own tests.");
}

void Project::add_doubts(const FileList& used, const FileList& members, Program& program) const {
    const ProjectFile& start = *used.front();
    Strings others;
    for (const ProjectFile& file : files_.all()) {
        if (!file.is_code || file.is_test || &file == &start) continue;
        const auto is_earlier = [&file](const ProjectFile* own) {
            return own->path == file.original && own->text.view() != file.text.view();
        };
        if (!file.counts && !choice_.is_settled(*file.node) &&
            std::ranges::any_of(used, is_earlier)) {
            program.doubts.push_back("--only passes over " + file.path +
                                     ", which may be a later upload of " + file.original + ".");
        }
        const Outline& outline = file.outline;
        const bool may_be_meant =
            is_among(used, file)
                ? outline.means_to_start && outline.reads_input && !is_called_main(start)
                : is_among(members, file) && !outline.is_header && file.node->name != "__init__.py";
        if (file.counts && may_be_meant) others.push_back(file.path);
    }
    if (others.empty()) return;
    program.doubts.push_back("was started in " + start.path + ", not in " + list_some(others) +
                             ". If that is wrong, name the right file with --only.");
}

}  // namespace judge::batch
