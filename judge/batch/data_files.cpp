#include "batch/data_files.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "batch/file_roles.hpp"

namespace judge::batch {
namespace {

bool may_be_opened(const ProjectFile& file) {
    // The compiled program often has the name of a word that it prints.
    return !file.is_code && !file.is_in_build_folder &&
           file.node->kind == SubmissionFile::Kind::other &&
           (!suffix_of(file.path).empty() || !is_document_or_binary(file.node->path));
}

bool is_at(const ProjectFile& file, const std::string& path) {
    return ("/" + file.path).ends_with("/" + path) || ("/" + file.original).ends_with("/" + path);
}

// Such as `data/words.txt` for "data\\words.txt" and for f"{here}/data/words.txt".
std::string path_in(const std::string& text) {
    return fs::path(replace_all(text, "\\", "/")).lexically_normal();
}

void add_data_file(const ProjectFile& file, const std::string& path, std::uint64_t& bytes_left,
                   DataFiles& data) {
    const auto warn = [&](const std::string& words) {
        if (!has(data.warnings, file.path + words)) data.warnings.push_back(file.path + words);
    };
    if (!is_among(data.files, file)) {
        std::error_code ignored;
        const std::uint64_t bytes = fs::file_size(file.node->path, ignored);
        if (bytes > bytes_left)
            return warn(": is named by the program, but is too large to go with it.");
        bytes_left -= bytes;
        data.files.push_back(&file);
    }
    if (is_at(file, path)) data.by_opened_path.emplace(path, &file);
    if (path.starts_with("../") || path.find(":/") == 1 || path.starts_with("/home/") ||
        path.starts_with("/Users/"))
        warn(": is named as " + path + ", which the program may not find in the sandbox.");
    if (suffix_of(file.path) == ".in" || has({"in", "input"}, to_lower(file.node->stem())))
        warn(": goes with the program, which names it and may read it in place of a test's input.");
}

}  // namespace

DataFiles data_files_of(const FileList& used, const ProjectFiles& project) {
    std::map<std::string, FileList> by_name;
    for (const ProjectFile& file : project.all()) {
        if (!may_be_opened(file)) continue;
        by_name[file.node->name].push_back(&file);
        if (file.original != file.path) by_name[original_name(file.node->name)].push_back(&file);
    }
    DataFiles data;
    // Well below the limit for a program, so that a large file which it only writes does no harm.
    std::uint64_t bytes_left = 16 * mib;
    for (const ProjectFile* user : used) {
        for (const std::string& text : user->outline.strings) {
            const std::string path = path_in(text);
            const auto found = by_name.find(fs::path(path).filename());
            if (found == by_name.end()) continue;
            const auto rank = [&](const ProjectFile* file) {
                return std::tuple(!is_at(*file, path), steps_between(*user, *file), !file->counts,
                                  file->node->name != found->first);
            };
            add_data_file(*std::ranges::min(found->second, {}, rank), path, bytes_left, data);
        }
    }
    return data;
}

}  // namespace judge::batch
