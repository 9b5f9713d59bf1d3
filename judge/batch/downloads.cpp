#include "batch/downloads.hpp"

#include <algorithm>
#include <regex>
#include <set>

#include "batch/file_roles.hpp"

namespace judge::batch {
namespace {

using Kind = SubmissionFile::Kind;

constexpr const char* plain_names_remedy = " If that is wrong, pass --plain-names.";

/// What the name of one entry of a download says.
struct Upload {
    Student student;
    /// The name for the student's folder.
    std::string folder;
    /// The student's name for the file. Empty if the entry is a folder of the student's files.
    std::string file;
    /// Canvas's number for the file. Empty for a text or a link.
    std::string number;
};

/// By the entry's name.
using Uploads = std::map<std::string, Upload>;

Uploads moodle_uploads(const SubmissionFile& folder) {
    // Those who are in no group share a folder that has no id.
    static const std::regex form(R"(((.+?)(?:_(\d+))?)_assignsubmission_[a-z]+(?:_(.*))?)");
    Uploads uploads;
    for (const SubmissionFile& entry : folder.children) {
        std::smatch match;
        if (!std::regex_match(entry.name, match, form)) continue;
        if (match.length(4) == 0 && entry.kind != Kind::folder) continue;
        uploads[entry.name] = {{match[2], {.author_id = match[3]}}, match[1], match[4]};
    }
    return uploads;
}

Uploads canvas_uploads(const SubmissionFile& folder) {
    static const std::regex form(
        R"((?:(LATE_)?(anon_[A-Za-z0-9]+)|([^A-Z .]+?)_(LATE_|late_)?([1-9]\d*)))"
        R"(_(?:([1-9]\d*)_(.+)|((?:text|link)\.html)))");
    Uploads uploads;
    for (const SubmissionFile& entry : folder.children) {
        std::smatch match;
        if (!std::regex_match(entry.name, match, form)) continue;
        const std::string id = match.str(2) + match.str(5);
        const std::string name = match[3].matched ? match.str(3) : id;
        uploads[entry.name] = {
            {name, {.author_id = id, .late = match[1].matched || match[4].matched}},
            match[3].matched ? name + "_" + id : id,
            match.str(7) + match.str(8),
            match[6]};
    }
    return uploads;
}

// A teacher may have put a few things of their own among the students'.
bool are_most_of(const SubmissionFile& folder, const Uploads& uploads) {
    const auto others = std::ranges::count_if(folder.children, [&](const SubmissionFile& entry) {
        return entry.holds_a_program() && !uploads.contains(entry.name);
    });
    return std::ssize(uploads) > others;
}

// People also name files like `team_1_2_x.py`, but Canvas numbers all the files of a whole site.
bool has_canvas_numbers(const Uploads& uploads) {
    constexpr std::size_t fewest_digits = 3;
    std::map<std::string, std::string> names;
    std::set<std::string> numbers;
    return std::ranges::all_of(
               uploads,
               [&](const auto& named) {
                   const Upload& upload = named.second;
                   const Student& student = upload.student;
                   numbers.insert(upload.number);
                   return names.try_emplace(student.tags.author_id, student.name).first->second ==
                              student.name &&
                          (upload.number.empty() || upload.number.size() >= fewest_digits);
               }) &&
           (names.size() == 1 || numbers.size() > 1 || numbers.contains(""));
}

// The group `team_1` and its file `x.py` are spelt like the student `team` and a file `924_x.py`.
void warn_of_numbered_names(const Uploads& uploads, Strings& warnings) {
    static const std::regex numbered(R"(\d{3,}_.+)");
    Strings unclear;
    for (const auto& [name, upload] : uploads) {
        if (upload.student.tags.author_id.size() < 3 && std::regex_match(upload.file, numbered))
            unclear.push_back(name);
    }
    if (unclear.empty()) return;
    warnings.push_back(list_some(unclear) +
                       ": the first number was taken as the student's id. If it ends a group's "
                       "name, remove the underscore before it.");
}

// Up to the last hyphen that the names of all the Git clones share.
std::string prefix_of_clones(const SubmissionFile& folder) {
    Strings names;
    for (const SubmissionFile& entry : folder.children) {
        std::error_code ignored;
        if (fs::exists(entry.path / ".git", ignored) && entry.name.find('-') != std::string::npos)
            names.push_back(entry.name);
    }
    if (names.size() < 2) return "";
    const std::string shared(names.front().begin(),
                             std::ranges::mismatch(names.front(), names.back()).in1);
    const std::size_t hyphen = shared.rfind('-');
    return hyphen == std::string::npos ? "" : shared.substr(0, hyphen);
}

// A shared start alone, as in `team-a` and `team-b`, is no sign of an assignment.
Uploads classroom_uploads(const SubmissionFile& folder, const NamesProblem& names_problem) {
    static const std::regex login(R"([A-Za-z0-9][\w-]*)");
    // `gh classroom clone student-repos` puts the clones in `ASSIGNMENT-submissions`.
    constexpr std::string_view ending = "-submissions";
    const std::string own = folder.stem();
    const std::string stated =
        own.ends_with(ending) ? own.substr(0, own.size() - ending.size()) : "";
    const std::string of_clones = prefix_of_clones(folder);
    Uploads uploads;
    for (const SubmissionFile& entry : folder.children) {
        const std::string& name = entry.name;
        if (entry.kind != Kind::folder || names_problem(name) ||
            names_problem(original_name(name)) || name.ends_with(ending))
            continue;
        std::string assignment = stated;
        if (stated.empty()) {
            // `hw1-part2-LOGIN` may be graded on the problem `hw1`, so the longer start wins.
            assignment = name.starts_with(of_clones + "-") ? of_clones : "";
            for (auto at = name.find('-', assignment.size()); at != std::string::npos;
                 at = name.find('-', at + 1)) {
                if (names_problem(name.substr(0, at))) assignment = name.substr(0, at);
            }
        }
        if (assignment.empty() || !name.starts_with(assignment + "-")) continue;
        const std::string user = name.substr(assignment.size() + 1);
        if (std::regex_match(user, login))
            uploads[name] = {{user, {.author_id = user}, assignment}, name};
    }
    // A lone `hw1-solutions` is more likely to hold the whole class.
    return uploads.size() > 1 || !stated.empty() ? uploads : Uploads();
}

void add_upload(SubmissionFile file, SubmissionFile& folder) {
    const fs::path name = file.name;
    for (int copy = 2; std::ranges::count(folder.children, file.name, &SubmissionFile::name) > 0;
         ++copy)
        file.name =
            name.stem().native() + " (" + std::to_string(copy) + ")" + name.extension().native();
    folder.children.push_back(std::move(file));
}

void regroup(SubmissionFile& top, const Uploads& uploads) {
    std::map<std::string, SubmissionFile> folders;
    std::vector<SubmissionFile> entries = std::exchange(top.children, {});
    for (SubmissionFile& entry : entries) {
        const auto found = uploads.find(entry.name);
        if (found == uploads.end()) {
            top.children.push_back(std::move(entry));
            continue;
        }
        const Upload& upload = found->second;
        SubmissionFile& folder = folders[upload.folder];
        if (folder.name.empty()) {
            folder = {.kind = Kind::folder,
                      .name = upload.folder,
                      .path = entry.path,
                      .warning = entry.warning};
        }
        if (!upload.file.empty()) {
            entry.name = upload.file;
            add_upload(std::move(entry), folder);
            continue;
        }
        append(folder.hidden_work, entry.hidden_work);
        folder.made_by_tools.merge(entry.made_by_tools);
        for (SubmissionFile& file : entry.children) add_upload(std::move(file), folder);
    }
    for (auto& [name, folder] : folders) top.children.push_back(std::move(folder));
}

std::map<std::string, Student> students_of(const Uploads& uploads) {
    std::map<std::string, std::set<std::string>> ids;
    for (const auto& [entry, upload] : uploads)
        ids[to_lower(upload.student.name)].insert(upload.student.tags.author_id);
    std::map<std::string, Student> students;
    for (const auto& [entry, upload] : uploads) {
        Student& student = students.try_emplace(upload.folder, upload.student).first->second;
        student.tags.late = student.tags.late || upload.student.tags.late;
        if (ids[to_lower(upload.student.name)].size() > 1)
            student.name = upload.student.name + " (" + student.tags.author_id + ")";
    }
    return students;
}

Uploads recognise(const SubmissionFile& folder, const NamesProblem& names_problem,
                  Strings& warnings) {
    if (Uploads uploads = moodle_uploads(folder); !uploads.empty()) return uploads;
    const auto say = [&](const Uploads& uploads, const std::string& what) {
        const auto& [name, first] = *uploads.begin();
        warnings.push_back(folder.name + ": was read as " + what + ", so " + name + " is by " +
                           first.student.name + "." + plain_names_remedy);
        return uploads;
    };
    if (const Uploads uploads = canvas_uploads(folder); are_most_of(folder, uploads)) {
        if (has_canvas_numbers(uploads)) {
            warn_of_numbered_names(uploads, warnings);
            return say(uploads, "a download from Canvas");
        }
        warnings.push_back(folder.name +
                           ": was not read as a download from Canvas, as names like " +
                           uploads.begin()->first + " do not have Canvas's numbers.");
    }
    const Uploads clones = classroom_uploads(folder, names_problem);
    return are_most_of(folder, clones) ? say(clones, "clones from GitHub Classroom") : Uploads();
}

void warn_of_inner_downloads(const SubmissionFile& folder, Strings& warnings) {
    for (const SubmissionFile& entry : folder.children) {
        const Uploads canvas = canvas_uploads(entry);
        if (moodle_uploads(entry).empty() && (canvas.size() < 2 || !has_canvas_numbers(canvas)))
            continue;
        warnings.push_back(entry.name +
                           ": looks like a whole class's download, but lies beside other work. "
                           "Grade it in a batch of its own.");
    }
}

}  // namespace

Download regroup_download(SubmissionFile& root, const NamesProblem& names_problem) {
    Download download;
    const Uploads uploads = recognise(root, names_problem, download.warnings);
    if (!uploads.empty()) {
        regroup(root, uploads);
        download.top = &root;
        download.students = students_of(uploads);
        return download;
    }
    const SubmissionFile* sole = root.sole_folder();
    if (sole == nullptr) {
        warn_of_inner_downloads(root, download.warnings);
        return download;
    }
    return regroup_download(root.children[sole - root.children.data()], names_problem);
}

}  // namespace judge::batch
