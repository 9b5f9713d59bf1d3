#include "batch/file_choice.hpp"

#include <algorithm>

#include "batch/file_roles.hpp"
#include "prepare/selection.hpp"

namespace judge::batch {

FileChoice::FileChoice(const Strings& globs, const SubmissionFile& top, const Download& download) {
    std::map<const SubmissionFile*, Strings> own;
    Strings common;
    for (const std::string& glob : globs) {
        const std::size_t slash = glob.find('/');
        bool is_own = false;
        for (const SubmissionFile& hand_in : top.children) {
            Strings names{hand_in.name, hand_in.stem()};
            if (const auto found = download.students.find(hand_in.name);
                found != download.students.end())
                append(names, {found->second.name, found->second.tags.author_id});
            if (slash == std::string::npos || !has(names, glob.substr(0, slash))) continue;
            own[&hand_in].push_back(glob.substr(slash + 1));
            is_own = true;
        }
        if (!is_own) common.push_back(glob);
    }
    for (const SubmissionFile& hand_in : top.children) {
        const bool has_own = own.contains(&hand_in);
        const bool is_folder = hand_in.kind == SubmissionFile::Kind::folder;
        if (has_own || !common.empty())
            choose(hand_in, is_folder ? "" : hand_in.name, top, has_own ? own[&hand_in] : common,
                   has_own);
    }
}

bool FileChoice::choose(const SubmissionFile& file, const std::string& path,
                        const SubmissionFile& folder, const Strings& globs, bool are_own) {
    // What cannot be read may hold the file that is wanted, so its error must be shown.
    bool is_chosen = file.kind == SubmissionFile::Kind::unreadable;
    for (const SubmissionFile& child : file.children) {
        const std::string below = path.empty() ? child.name : path + "/" + child.name;
        is_chosen = choose(child, below, file, globs, are_own) || is_chosen;
    }
    if (file.kind != SubmissionFile::Kind::folder) {
        const bool stands_in = std::ranges::count(folder.children, original_name(file.name),
                                                  &SubmissionFile::name) == 0;
        is_chosen = is_chosen || std::ranges::any_of(globs, [&](const std::string& glob) {
                        return prepare::is_meant_by(glob, path, file.path) ||
                               (stands_in && prepare::is_meant_by(glob, original_name(path), {}));
                    });
    }
    if (!is_chosen) left_out_.insert(&file);
    if (are_own) settled_.insert(&file);
    return is_chosen;
}

}  // namespace judge::batch
