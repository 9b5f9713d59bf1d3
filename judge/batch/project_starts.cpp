#include "batch/project_starts.hpp"

#include <algorithm>

#include "batch/file_roles.hpp"

namespace judge::batch {
namespace {

FileList find_starts(const ProjectFiles& files) {
    FileList sources;
    for (const ProjectFile& file : files.all()) {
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
    for (const ProjectFile* file : sources) used[file] = files.used_by(*file).files;
    FileList wholes = sources;
    std::erase_if(wholes, [&used](const ProjectFile* file) { return used[file].size() == 1; });
    const auto serves = [&used](const ProjectFile* part, const ProjectFile* whole) {
        const bool is_used = std::ranges::any_of(used[whole], [&](const ProjectFile* file) {
            return file == part || (file != whole && file->original == part->original);
        });
        if (!is_used || is_among(used[part], *whole)) return false;
        if (whole->may_be_test && part->outline.means_to_start) return false;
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
FileList without_side_programs(FileList starts, const ProjectFiles& files) {
    FileList larger;
    FileList scripts;
    for (const ProjectFile* start : starts) {
        const FileList used = files.used_by(*start).files;
        if (used.size() > 1) larger.push_back(start);
        if (start->outline.is_script && !any_reads_input(used)) scripts.push_back(start);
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

// The version of today may lack a `main` by mistake, and then an old one must not stand in for it.
FileList faulty_versions_of(const FileList& starts, const ProjectFiles& files) {
    FileList used;
    for (const ProjectFile* start : starts) {
        const FileList parts = files.used_by(*start).files;
        used.insert(used.end(), parts.begin(), parts.end());
    }
    FileList faulty;
    for (const ProjectFile& file : files.all()) {
        if (!file.is_code || !file.counts || file.is_test || file.outline.is_header ||
            file.outline.can_start || is_among(used, file))
            continue;
        const auto may_replace = [&file](const ProjectFile* start) {
            return are_named_as_versions(file.path, start->path) ||
                   (file.outline.reads_input && is_marked_as_old(start->path));
        };
        if (file.outline.has_faulty_main || std::ranges::any_of(starts, may_replace))
            faulty.push_back(&file);
    }
    return faulty;
}

}  // namespace

FileList starts_of(const ProjectFiles& files) {
    FileList starts = without_side_programs(find_starts(files), files);
    const FileList faulty = faulty_versions_of(starts, files);
    starts.insert(starts.end(), faulty.begin(), faulty.end());
    return starts;
}

}  // namespace judge::batch
