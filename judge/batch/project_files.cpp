#include "batch/project_files.hpp"

#include <algorithm>

#include "batch/file_roles.hpp"

namespace judge::batch {
namespace {

using Kind = SubmissionFile::Kind;

// `a/b.h` gives `a/b.h` and `b.h`.
Strings ends_of(const std::string& path) {
    Strings ends{path};
    for (auto at = path.find('/'); at != std::string::npos; at = path.find('/', at + 1))
        ends.push_back(path.substr(at + 1));
    return ends;
}

// Some language has these suffixes, but beside a project's sources they belong to its tools.
bool is_project_setting(const SubmissionFile& file) {
    static const Strings names = split_words("license requirements.txt gradlew mvnw");
    return is_build_script(file.name) || is_java_descriptor(file.name) ||
           has(names, to_lower(file.name)) ||
           has({".sh", ".d", ".mod", ".def"}, suffix_of(file.name)) ||
           file.name.ends_with(".config.js") || is_document_or_binary(file.path);
}

// A student may keep sources in a folder called `build`, so the name alone is not enough.
bool is_build_folder(const SubmissionFile& folder, const SubmissionFile& parent) {
    const auto any_beside = [&](const auto& test) {
        return std::ranges::any_of(parent.children, [&](const SubmissionFile& other) {
            return &other != &folder && test(other);
        });
    };
    const auto shows_project = [](const SubmissionFile& other) {
        return is_build_script(other.name) ||
               has({"src", "package.json", "pyproject.toml"}, other.name);
    };
    // Below `src`, it is a package's name.
    return is_build_folder_name(folder.name) && parent.name != "src" &&
           any_beside(std::mem_fn(&SubmissionFile::holds_a_program)) && any_beside(shows_project);
}

}  // namespace

std::size_t ProjectFile::depth() const {
    return std::ranges::count(path, '/');
}

bool is_among(const FileList& files, const ProjectFile& file) {
    return std::ranges::count(files, &file) > 0;
}

bool is_called_main(const ProjectFile& file) {
    return has({"main", "__main__"}, to_lower(fs::path(file.original).stem().native()));
}

bool any_reads_input(const FileList& files) {
    return std::ranges::any_of(files,
                               [](const ProjectFile* file) { return file->outline.reads_input; });
}

std::pair<std::ptrdiff_t, std::ptrdiff_t> steps_between(const ProjectFile& from,
                                                        const ProjectFile& to) {
    const auto [up, down] = std::ranges::mismatch(from.path, to.path);
    return {std::count(up, from.path.end(), '/'), std::count(down, to.path.end(), '/')};
}

bool are_versions(const ProjectFile& left, const ProjectFile& right) {
    const std::set<std::string>& others = right.outline.definitions;
    if (std::ranges::any_of(left.outline.definitions,
                            [&others](const std::string& name) { return others.contains(name); }))
        return true;
    // `part-1.c` and `part-2.c` may well be two halves.
    return left.original == right.original &&
           (left.outline.definitions.empty() || left.path == left.original ||
            right.path == right.original);
}

ProjectFiles::ProjectFiles(const SubmissionFile& folder, const FileChoice& choice,
                           const IsApart& is_apart) {
    gather(folder, "", is_apart);
    for (ProjectFile& file : files_) {
        file.is_in_build_folder =
            !choice.is_settled(*file.node) &&
            std::ranges::any_of(build_folders_, [&file](const std::string& path) {
                return file.path.starts_with(path + "/");
            });
        file.counts = choice.counts(*file.node) && !file.is_in_build_folder;
    }
    read_code();
    index();
    mark_tests();
}

void ProjectFiles::gather(const SubmissionFile& folder, const std::string& prefix,
                          const IsApart& is_apart) {
    folders_[prefix] = &folder;
    for (const SubmissionFile& child : folder.children) {
        if (is_apart && is_apart(child)) continue;
        const std::string path = prefix + child.name;
        if (child.kind != Kind::folder) {
            files_.push_back({.node = &child, .path = path, .original = original_name(path)});
        } else {
            if (is_build_folder(child, folder)) build_folders_.push_back(path);
            gather(child, path + "/", is_apart);
        }
    }
}

void ProjectFiles::read_code() {
    for (ProjectFile& file : files_)
        file.is_code = file.node->kind == Kind::program && !is_project_setting(*file.node);
    const bool has_source = std::ranges::any_of(files_, &ProjectFile::is_code);
    for (ProjectFile& file : files_) {
        file.is_code = file.is_code || (file.node->kind == Kind::program && !has_source) ||
                       (file.node->kind == Kind::other && is_included_kind(file.path));
        if (!file.is_code && !file.is_in_build_folder && is_build_script(file.node->name))
            build_scripts_.insert(file.node->name);
        if (!file.is_code) continue;
        file.text = text_or_nothing(*file.node);
        file.outline = outline_of({file.path, file.text});
        needed_files_.insert(file.outline.needed_files.begin(), file.outline.needed_files.end());
    }
}

void ProjectFiles::index() {
    for (ProjectFile& file : files_) {
        // A file that is included by its own name is no renamed copy.
        if (needed_files_.contains(file.node->name)) file.original = file.path;
        for (const std::string& end : ends_of(file.original)) by_path_[end].push_back(&file);
        if (file.outline.must_start) continue;
        for (const std::string& name : file.outline.defined_names)
            by_defined_name_[name].push_back(&file);
    }
}

// Students also call their one program `test.py`, so a name alone does not make a test.
void ProjectFiles::mark_tests() {
    const auto is_in_test_folder = [](const ProjectFile& file) {
        return std::ranges::any_of(split(file.folder(), '/'), is_test_folder_name);
    };
    FileList others;
    std::vector<ProjectFile*> named;
    for (ProjectFile& file : files_) {
        if (!file.is_code || file.is_in_build_folder) continue;
        if (is_in_test_folder(file) || is_test_name(file.node->name)) {
            named.push_back(&file);
        } else if (!file.outline.is_header) {
            others.push_back(&file);
        }
    }
    if (others.empty()) return;
    const bool has_start = std::ranges::any_of(
        others, [](const ProjectFile* file) { return file->outline.means_to_start; });
    const bool has_reading_start = std::ranges::any_of(others, [this](const ProjectFile* file) {
        return file->outline.means_to_start && any_reads_input(used_by(*file).files);
    });
    for (ProjectFile* file : named) {
        const Outline& outline = file->outline;
        const FileList used = used_by(*file).files;
        const bool uses_others = std::ranges::find_first_of(others, used) != others.end();
        // The other `main` may only be a demonstration.
        const bool alone_reads_input = !has_reading_start && any_reads_input(used);
        const bool could_be_the_program =
            outline.can_start &&
            (!has_start || alone_reads_input || (outline.reads_input && !uses_others));
        file->is_test =
            outline.uses_test_library || file->node->name == "conftest.py" || !could_be_the_program;
        file->may_be_test = !file->is_test && has_start;
    }
}

ProjectFiles::Used ProjectFiles::used_by(const ProjectFile& start) const {
    Used used{{&start}};
    for (std::size_t next = 0; next < used.files.size(); ++next) {
        const ProjectFile& user = *used.files[next];
        for (const std::string& path : user.outline.needed_files) {
            if (const auto found = by_path_.find(path); found != by_path_.end()) {
                take_nearest(user, found->second, true, used);
            } else if (user.outline.family == ".c") {
                take_in_other_case(user, path, used);
            }
        }
        for (const std::string& name : user.outline.needed_names) {
            if (const auto found = by_defined_name_.find(name); found != by_defined_name_.end())
                take_nearest(user, found->second, false, used);
        }
    }
    return used;
}

void ProjectFiles::take_nearest(const ProjectFile& user, FileList offers, bool by_path,
                                Used& used) const {
    const auto standing = [](const ProjectFile* file) {
        return std::pair(!file->counts, file->is_test);
    };
    const auto rank = [&](const ProjectFile* file) {
        return std::pair(standing(file), steps_between(user, *file));
    };
    // A path says where the file is, but a function's name does not.
    const auto is_rival = [&](const ProjectFile* taken, const ProjectFile* other) {
        if (other->text.view() == taken->text.view() || is_among(used.files, *other)) return false;
        if (by_path) return rank(other) == rank(taken);
        return standing(other) == standing(taken) && are_versions(*other, *taken) &&
               (rank(other) == rank(taken) || !is_set_aside(*other, *taken, used));
    };
    std::erase_if(offers, [&](const ProjectFile* offer) {
        return !by_path && offer->outline.family != user.outline.family;
    });
    std::ranges::stable_sort(offers, {}, rank);
    for (const ProjectFile* offer : offers) {
        const auto is_taken = [offer](const ProjectFile* file) {
            return file == offer || are_versions(*file, *offer);
        };
        if (std::ranges::none_of(used.files, is_taken)) used.files.push_back(offer);
        if (used.rivals.empty() && offer != used.files.front() && is_among(used.files, *offer)) {
            const auto rival = std::ranges::find_if(offers, std::bind_front(is_rival, offer));
            if (rival != offers.end()) used.rivals = {offer->path, (*rival)->path};
        }
        if (by_path) return;
    }
}

// Whether its name says that it is old, or it lies nearer to the start of another program.
bool ProjectFiles::is_set_aside(const ProjectFile& version, const ProjectFile& taken,
                                const Used& used) const {
    if (is_marked_as_old(version.path) && !is_marked_as_old(taken.path)) return true;
    return std::ranges::any_of(files_, [&](const ProjectFile& file) {
        return file.outline.can_start && !file.is_test &&
               file.outline.family == version.outline.family &&
               steps_between(file, version) < steps_between(*used.files.front(), version);
    });
}

// Windows and macOS find `add.h` for "Add.h". `<math.h>` is not the author's `Math.h`, though.
void ProjectFiles::take_in_other_case(const ProjectFile& user, const std::string& path,
                                      Used& used) const {
    const std::string name = fs::path(path).filename();
    if (std::ranges::none_of(user.outline.strings,
                             [&name](const std::string& text) { return text.ends_with(name); }))
        return;
    FileList offers;
    for (const ProjectFile& file : files_) {
        if (file.outline.is_header && &file != &user &&
            to_lower("/" + file.original).ends_with(to_lower("/" + path)))
            offers.push_back(&file);
    }
    take_nearest(user, offers, true, used);
    for (const ProjectFile* file : offers) {
        if (is_among(used.files, *file))
            used.respelled[file->original.substr(0, file->original.size() - path.size()) + path] =
                file;
    }
}

bool ProjectFiles::needs_original_name(const ProjectFile& file) const {
    return file.original != file.path &&
           (file.outline.family == ".java" ||
            std::ranges::any_of(ends_of(file.original), [this](const std::string& end) {
                return needed_files_.contains(end);
            }));
}

}  // namespace judge::batch
