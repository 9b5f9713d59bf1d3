#include "authoring/export/contents.hpp"

#include "base/error.hpp"

namespace judge::authoring {

const char* name_of(Version version) {
    return version == Version::legacy ? "legacy" : "2025-09";
}

void Contents::insert(const std::string& name, Entry entry) {
    if (entries_.emplace(name, std::move(entry)).second) return;
    throw InputError(name, "two of the problem's files would have this name in the package",
                     "Rename one of them");
}

void Contents::add(const std::string& name, Bytes contents) {
    insert(name, {.contents = std::move(contents)});
}

void Contents::add(const std::string& folder, const std::vector<SourceFile>& files) {
    for (const SourceFile& file : files) add(folder + "/" + file.name, file.contents);
}

void Contents::add_folder(const std::string& folder, const std::vector<SourceFile>& files) {
    const auto next = entries_.lower_bound(folder + "/");
    if (next != entries_.end() && next->first.starts_with(folder + "/")) {
        throw InputError(folder,
                         "two of the problem's programs would have this name in the package",
                         "Rename one of them");
    }
    add(folder, files);
}

void Contents::copy(const std::string& name, const fs::path& file, Copy how) {
    insert(name, {.file = file, .how = how});
}

Strings Contents::names() const {
    Strings names;
    for (const auto& [name, entry] : entries_) names.push_back(name);
    return names;
}

Bytes Contents::read(const std::string& name) const {
    const Entry& entry = entries_.at(name);
    if (entry.file.empty()) return entry.contents;
    return entry.how == Copy::as_text ? read_text(entry.file) : read_file(entry.file);
}

void Contents::note(const std::string& text) {
    if (!has(notes_, text)) notes_.push_back(text);
}

}  // namespace judge::authoring
