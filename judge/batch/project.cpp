#include "batch/project.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "batch/data_files.hpp"
#include "batch/file_roles.hpp"
#include "batch/project_starts.hpp"
#include "batch/project_warnings.hpp"

namespace judge::batch {
namespace {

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
    if (file.node->kind == SubmissionFile::Kind::unreadable) return file.counts;
    std::error_code ignored;
    return !is_document_or_binary(file.node->path) && !is_java_descriptor(file.node->name) &&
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

void add_copy(const ProjectFile& file, const std::string& name, Program& program) {
    const auto clashes = [&name](const Program::File& other) {
        return (other.name + "/").starts_with(name + "/") || name.starts_with(other.name + "/");
    };
    if (std::ranges::none_of(program.files, clashes)) program.files.push_back({file.node, name});
}

void copy_respelled_headers(const ProjectFiles::Used& used, const std::string& folder,
                            Program& program) {
    for (const auto& [path, file] : used.respelled) {
        if (to_lower(path).starts_with(to_lower(folder)))
            add_copy(*file, path.substr(folder.size()), program);
        program.warnings.push_back(file->path + ": was also taken as " +
                                   fs::path(path).filename().native() +
                                   ", since Windows and macOS ignore letter case in an #include.");
    }
}

// A lone Java file is named after its class when it is built, and data beside it must not stop
// that.
void name_after_class(const ProjectFile& start, Program& program) {
    if (start.outline.public_class.empty()) return;
    std::string& name = program.files.front().name;
    name = name.substr(0, name.rfind('/') + 1) + start.outline.public_class + ".java";
}

void add_data(const DataFiles& data, const std::string& folder, Program& program) {
    for (const ProjectFile* file : data.files)
        add_copy(*file, file->path.substr(folder.size()), program);
    for (const auto& [path, file] : data.by_opened_path) add_copy(*file, path, program);
    append(program.warnings, data.warnings);
}

void copy_packages_beside_start(const FileList& used, const std::string& folder, Program& program) {
    for (const std::string& package : packages_above_start(used)) {
        for (const ProjectFile* file : used) {
            if (!file->path.starts_with(package + "/")) continue;
            const std::string name = used.front()->folder().substr(folder.size()) +
                                     file->path.substr(package.rfind('/') + 1);
            add_copy(*file, name, program);
        }
        program.warnings.push_back(package + ": was copied beside " + used.front()->path +
                                   ", so that its imports work as in an IDE.");
    }
}

}  // namespace

Project::Project(const SubmissionFile& folder, const FileChoice& choice,
                 const ProjectFiles::IsApart& is_apart)
    : choice_(choice), files_(folder, choice, is_apart), starts_(starts_of(files_)) {}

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
                          std::string folder) const {
    const ProjectFile& start = *used.files.front();
    const DataFiles data = data_files_of(used.files, files_);
    for (const ProjectFile* file : data.files) {
        if (file->path.starts_with(folder)) continue;
        folder = std::min(folder, common_folder({&start, file}));
    }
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
    if (members.size() == 1 && !data.files.empty()) {
        name_after_class(start, program);
        program.entry_point = program.files.front().name;
    }
    add_data(data, folder, program);
    copy_respelled_headers(used, folder, program);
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
    add_project_warnings(files_, choice_, used.files, members, program);
    return program;
}

}  // namespace judge::batch
