#include "batch/file_choice.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "batch/file_roles.hpp"
#include "prepare/selection.hpp"

namespace judge::batch {
namespace {

using FileSet = std::set<const SubmissionFile*>;

struct ListedFile {
    const SubmissionFile* node;
    /// Below the hand-in.
    std::string path;
    /// No file beside it has the name that it had before a second upload.
    bool stands_in;
};

struct ListedHandIn {
    const SubmissionFile* node;
    std::string author;
    /// What a glob for this author alone may start with.
    Strings names;
    std::vector<ListedFile> files;
};

void list_files(const SubmissionFile& file, const std::string& path, const SubmissionFile& folder,
                std::vector<ListedFile>& files) {
    for (const SubmissionFile& child : file.children)
        list_files(child, path.empty() ? child.name : path + "/" + child.name, file, files);
    if (file.kind == SubmissionFile::Kind::folder) return;
    files.push_back({&file, path,
                     std::ranges::count(folder.children, original_name(file.name),
                                        &SubmissionFile::name) == 0});
}

std::vector<ListedHandIn> list_hand_ins(const SubmissionFile& top, const Download& download) {
    std::vector<ListedHandIn> hand_ins;
    for (const SubmissionFile& child : top.children) {
        ListedHandIn hand_in{&child, child.stem(), {child.name, child.stem()}, {}};
        if (const auto found = download.students.find(child.name);
            found != download.students.end()) {
            hand_in.author = found->second.name;
            append(hand_in.names, {found->second.name, found->second.tags.author_id});
        }
        list_files(child, child.kind == SubmissionFile::Kind::folder ? "" : child.name, top,
                   hand_in.files);
        hand_ins.push_back(std::move(hand_in));
    }
    return hand_ins;
}

bool is_addressed_to(const std::string& glob, const ListedHandIn& hand_in) {
    const std::size_t slash = glob.find('/');
    return slash != std::string::npos && has(hand_in.names, glob.substr(0, slash));
}

FileSet files_matching(const std::string& glob, const ListedHandIn& hand_in) {
    FileSet files;
    for (const ListedFile& file : hand_in.files) {
        if (prepare::is_meant_by(glob, file.path, file.node->path) ||
            (file.stands_in && prepare::is_meant_by(glob, original_name(file.path), {})))
            files.insert(file.node);
    }
    return files;
}

// An exact name wins, or `sum[1].py` could not be told from `sum1.py`.
FileSet files_meant_by(const std::string& glob, const ListedHandIn& hand_in) {
    std::string exact = glob;
    for (const std::string mark : {"\\", "[", "*", "?"})
        exact = replace_all(exact, mark, "\\" + mark);
    const FileSet files = files_matching(exact, hand_in);
    return files.empty() && exact != glob ? files_matching(glob, hand_in) : files;
}

// A whole path wins, or `sum.py` could not be told from `old/sum.py`.
FileSet own_files_meant_by(const std::string& glob, const ListedHandIn& hand_in) {
    const std::string rest = glob.substr(glob.find('/') + 1);
    const auto file = std::ranges::find(hand_in.files, rest, &ListedFile::path);
    return file != hand_in.files.end() ? FileSet{file->node} : files_meant_by(rest, hand_in);
}

std::string remedy_for_glob(const std::string& glob, const std::vector<ListedHandIn>& hand_ins) {
    const std::size_t slash = glob.find('/');
    const std::string first = glob.substr(0, slash);
    Strings namesakes;
    Strings choices;
    for (const ListedHandIn& hand_in : hand_ins) {
        Strings paths;
        for (const ListedFile& file : hand_in.files) paths.push_back(file.path);
        if (is_addressed_to(glob, hand_in)) {
            return suggest(glob.substr(slash + 1), paths,
                           "Name one of that author's files: " + list_some(paths, 8));
        }
        if (slash == std::string::npos) {
            for (const ListedFile& file : hand_in.files) choices.push_back(file.node->name);
            continue;
        }
        choices.push_back(hand_in.author + glob.substr(slash));
        if (hand_in.author.starts_with(first + " ("))
            namesakes.push_back("'" + choices.back() + "'");
    }
    if (!namesakes.empty())
        return "Several authors have that name, so write " + join(namesakes, " or ");
    return suggest(glob, choices, "Name a file, or an author's file as AUTHOR/FILE");
}

}  // namespace

FileChoice::FileChoice(const Strings& globs, const SubmissionFile& top, const Download& download) {
    if (globs.empty()) return;
    const std::vector<ListedHandIn> hand_ins = list_hand_ins(top, download);
    std::map<const SubmissionFile*, FileSet> own;
    std::optional<FileSet> common;
    for (const std::string& glob : globs) {
        const auto is_addressed = std::bind_front(is_addressed_to, glob);
        const bool is_own = std::ranges::any_of(hand_ins, is_addressed);
        if (!is_own && !common) common.emplace();
        bool matches = false;
        for (const ListedHandIn& hand_in : hand_ins) {
            if (is_own && !is_addressed(hand_in)) continue;
            FileSet files =
                is_own ? own_files_meant_by(glob, hand_in) : files_meant_by(glob, hand_in);
            matches = matches || !files.empty();
            (is_own ? own[hand_in.node] : *common).merge(files);
        }
        // Going on would replace every result with an error line.
        if (!matches)
            throw InputError("--only", "'" + glob + "' matches no file that was handed in",
                             remedy_for_glob(glob, hand_ins));
    }
    for (const SubmissionFile& hand_in : top.children) {
        if (own.contains(&hand_in)) {
            choose(hand_in, own[&hand_in], true);
        } else if (common) {
            choose(hand_in, *common, false);
        }
    }
}

bool FileChoice::choose(const SubmissionFile& file, const FileSet& matches, bool are_own) {
    // What cannot be read may be the wanted file, or a part of it. Only a zip is surely no part.
    const bool must_show_error = file.kind == SubmissionFile::Kind::unreadable &&
                                 (!are_own || suffix_of(file.name) != ".zip");
    bool is_chosen = matches.contains(&file) || must_show_error;
    for (const SubmissionFile& child : file.children)
        is_chosen = choose(child, matches, are_own) || is_chosen;
    if (!is_chosen) left_out_.insert(&file);
    if (are_own) settled_.insert(&file);
    return is_chosen;
}

}  // namespace judge::batch
