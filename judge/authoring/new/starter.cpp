#include "authoring/new/starter.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <map>

#include "authoring/uuid.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/temp_folder.hpp"
#include "base/yaml.hpp"

namespace judge::authoring {
namespace {

constexpr std::size_t longest_id = 64;

// By their paths in a standard package.
std::map<std::string, std::string> starter_files(const std::string& kind) {
    static const std::map<std::string, std::string> templates{
#include "templates.inc"
    };
    // Kinds that ask about the same list of numbers share its validator and generator.
    static const std::map<std::string, Strings> folders_by_kind{
        {"plain", {"list", "sum", "plain"}},
        {"checker", {"list", "checker"}},
        {"subtasks", {"list", "sum", "subtasks"}},
        {"interactive", {"interactive"}}};
    std::map<std::string, std::string> files;
    for (const auto& [path, text] : templates) {
        const std::size_t slash = path.find('/');
        if (!has(folders_by_kind.at(kind), path.substr(0, slash))) continue;
        if (const std::string name = path.substr(slash + 1); name != "data.yaml") {
            files[name] = text;
            continue;
        }
        for (const auto& [name, contents] : Yaml::parse(text, path).entries())
            files["data/" + name] = contents.text();
    }
    std::string& manifest = files["problem.yaml"];
    manifest = replace_all(manifest, "{uuid}", uuid_from(sha256(random_name())));
    return files;
}

void check_id(const std::string& id) {
    std::string usable = to_lower(id);
    std::erase_if(usable, [](char byte) { return !is_letter_or_digit(byte); });
    usable.resize(std::min(usable.size(), longest_id));
    if (usable == id && !id.empty()) return;
    throw InputError("'" + shorten(id, 80) + "'",
                     "is not an id, which is 1 to " + std::to_string(longest_id) +
                         " lower-case letters (a to z) and digits",
                     "Use one such as '" + (usable.empty() ? "twosum" : usable) + "'");
}

// Readers find a problem's parts in any letter case.
void refuse_if_taken(const fs::path& parent, const std::string& id) {
    if (!fs::is_directory(parent)) return;
    for (const fs::directory_entry& entry : list_folder(parent)) {
        if (to_lower(entry.path().filename().native()) != id) continue;
        throw InputError(entry.path().lexically_normal().string(), "exists already",
                         "Choose another id, or move it away");
    }
}

// Removes the folders that it made, unless it is told to keep them.
class NewFolders {
public:
    NewFolders() = default;
    NewFolders(const NewFolders&) = delete;
    NewFolders& operator=(const NewFolders&) = delete;
    ~NewFolders() {
        for (const std::string& folder : made_) remove_tree(folder);
    }

    void make(const fs::path& folder) {
        if (folder.has_parent_path()) fs::create_directories(folder.parent_path());
        checked(::mkdir(folder.c_str(), 0777), "make", folder.native());
        made_.push_back(folder);
    }
    Strings keep() { return std::exchange(made_, {}); }

private:
    Strings made_;
};

// From the start of a path in a standard package to the folder that stands for it.
std::map<std::string, fs::path> choose_homes(const std::string& id, bool has_checker) {
    if (!fs::is_directory("problems")) {
        refuse_if_taken(".", id);
        return {{"", id}};
    }
    bool is_split = false;
    for (const char* parent : {"problems", "solvers", "checkers", "testdata"}) {
        refuse_if_taken(parent, id);
        is_split |= parent != std::string_view("problems") && fs::is_directory(parent);
    }
    if (!is_split) return {{"", "problems/" + id}};
    std::map<std::string, fs::path> homes{
        {"", "problems/" + id}, {"submissions/", "solvers/" + id}, {"data/", "testdata/" + id}};
    if (has_checker) homes["output_validator/"] = "checkers/" + id;
    return homes;
}

[[noreturn]] void refuse_to_write(const std::string& id, const std::string& cause) {
    throw InputError(id, cause, "Run this in a folder that you can write to, and that has room");
}

}  // namespace

Strings write_starter(const std::string& id, const std::string& kind) try {
    check_id(id);
    const std::map<std::string, std::string> files = starter_files(kind);
    const bool has_checker = std::ranges::any_of(
        files, [](const auto& file) { return file.first.starts_with("output_validator/"); });
    const std::map<std::string, fs::path> homes = choose_homes(id, has_checker);
    NewFolders folders;
    for (const auto& [start, home] : homes) folders.make(home);
    for (const auto& [name, text] : files) {
        std::string start = name.substr(0, name.find('/') + 1);
        if (!homes.contains(start)) start.clear();
        const fs::path path = homes.at(start) / name.substr(start.size());
        fs::create_directories(path.parent_path());
        write_all(open_at(AT_FDCWD, path, O_WRONLY | O_CREAT | O_EXCL, 0666).get(), text);
    }
    return folders.keep();
} catch (const JudgeError& error) {
    refuse_to_write(id, error.what());
} catch (const fs::filesystem_error& error) {
    refuse_to_write(id, "cannot make " + error.path1().string() + ": " + error.code().message());
}

}  // namespace judge::authoring
