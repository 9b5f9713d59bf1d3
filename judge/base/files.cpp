#include "base/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

bool remove_if_leaf(int directory, const std::string& name) {
    return ::unlinkat(directory, name.c_str(), 0) == 0 ||
           ::unlinkat(directory, name.c_str(), AT_REMOVEDIR) == 0;
}

// Removes the files of `name` and moves its folders up beside it: recursion would let a deep tree
// exhaust our stack and descriptors.
void flatten(int directory, const std::string& name, std::uint64_t& moved) {
    ::fchmodat(directory, name.c_str(), 0700, 0);
    const Fd folder = open_at(directory, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW);
    for (const std::string& child : list_names(folder.get())) {
        if (remove_if_leaf(folder.get(), child)) continue;
        ::fchmodat(folder.get(), child.c_str(), 0700, 0);
        std::string spare;
        do {
            spare = "removed-" + std::to_string(moved++);
        } while (::faccessat(directory, spare.c_str(), F_OK, AT_SYMLINK_NOFOLLOW) == 0);
        checked(::renameat(folder.get(), child.c_str(), directory, spare.c_str()), "remove", child);
    }
    checked(::unlinkat(directory, name.c_str(), AT_REMOVEDIR), "remove", name);
}

}  // namespace

Bytes read_file(const fs::path& path, std::uint64_t most_bytes, Watch watch) {
    const Fd file = try_open_at(AT_FDCWD, path, O_RDONLY);
    if (!file) {
        const char* remedy = errno == EACCES ? "Make it readable" : "Check the path";
        throw InputError(path.string(), errno_text(), remedy);
    }
    try {
        // A pipe shows its size only when it is read.
        if (file_size(file.get()) <= most_bytes) {
            Bytes bytes = Bytes::of_file(file.get(), most_bytes + 1, watch);
            if (bytes.view().size() <= most_bytes) return bytes;
        }
    } catch (const JudgeError& error) {
        throw InputError(path.string(), error.what(), "Name an ordinary file");
    }
    throw InputError(path.string(), "is larger than the limit of " + size_text(most_bytes),
                     "Check that it is the right file");
}

Bytes read_text(const fs::path& path, std::uint64_t most_bytes) {
    return clean_text(read_file(path, most_bytes)).detached();
}

void make_folder_at(int directory, const std::string& name) {
    const int result = ::mkdirat(directory, name.c_str(), 0755);
    if (result != 0 && errno == EEXIST) return;
    checked(result, "make", name);
    checked(::fchmodat(directory, name.c_str(), 0755, 0), "make", name);
}

void make_parents_at(int directory, const std::string& name) {
    for (auto end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
        make_folder_at(directory, name.substr(0, end));
    }
}

Fd create_file_at(int directory, const std::string& name, bool executable) {
    make_parents_at(directory, name);
    Fd file = open_at(directory, name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW);
    checked(::fchmod(file.get(), executable ? 0755 : 0644), "share", name);
    return file;
}

void write_file_at(int directory, const std::string& name, std::string_view contents,
                   bool executable) {
    write_all(create_file_at(directory, name, executable).get(), contents);
}

std::vector<fs::directory_entry> list_folder(const fs::path& folder) {
    std::error_code error;
    std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
    if (error) throw InputError(folder.string(), error.message(), "Name a folder that is readable");
    std::sort(entries.begin(), entries.end(), [](const auto& left, const auto& right) {
        return left.path().native() < right.path().native();
    });
    return entries;
}

void remove_contents(int directory) {
    std::uint64_t moved = 0;
    for (auto names = list_names(directory); !names.empty(); names = list_names(directory)) {
        for (const std::string& name : names) {
            if (!remove_if_leaf(directory, name)) flatten(directory, name, moved);
        }
    }
}

void remove_tree(const fs::path& folder) noexcept {
    try {
        ::chmod(folder.c_str(), 0700);
        remove_contents(open_path(folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW).get());
        ::rmdir(folder.c_str());
    } catch (const std::exception&) {
        return;  // Callers are destructors, and the cache sweeps up what stays behind.
    }
}

std::string suffix_of(const fs::path& file) {
    return to_lower(file.extension().native());
}

bool is_within(const fs::path& path, const fs::path& folder) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
           folder.end();
}

std::optional<fs::path> find_user_setting(const std::string& name) {
    // A relative path would find a contestant's file in the working folder.
    const fs::path home = environment("HOME");
    for (const fs::path& folder : {fs::path(environment("XDG_CONFIG_HOME")), home / ".config"}) {
        std::error_code ignored;
        fs::path path = folder / "judge" / name;
        if (folder.is_absolute() && fs::exists(path, ignored)) return path;
    }
    return std::nullopt;
}

fs::path install_prefix() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

}  // namespace judge
