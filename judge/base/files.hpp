// Files and folders by path.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "base/fd.hpp"

namespace judge {

namespace fs = std::filesystem;

constexpr std::uint64_t largest_file_bytes = std::uint64_t{4} << 30U;

/// Reads a file that the user named, byte for byte. Failure is an InputError.
Bytes read_file(const fs::path& path, std::uint64_t most_bytes = largest_file_bytes,
                Watch watch = Watch::no);
/// The same, but as if it had been saved as UTF-8 with LF line ends and no byte-order mark. It
/// is a copy, which later writes to the file do not reach.
Bytes read_text(const fs::path& path, std::uint64_t most_bytes = largest_file_bytes);

/// Makes a folder that all can read, whatever the umask, unless it is there already.
void make_folder_at(int directory, const std::string& name);
void make_parents_at(int directory, const std::string& name);
/// Replaces or makes `name` below `directory`, and its parents, readable by all whatever the umask.
Fd create_file_at(int directory, const std::string& name, bool executable = false);
void write_file_at(int directory, const std::string& name, std::string_view contents,
                   bool executable = false);

/// A folder's entries, sorted by name. Failure is an InputError.
std::vector<fs::directory_entry> list_folder(const fs::path& folder);

/// Empties a folder that nothing else is changing, whatever its depth and permissions.
void remove_contents(int directory);
/// Removes a folder and its contents, as far as it can.
void remove_tree(const fs::path& folder) noexcept;

/// In lower case, with its dot.
std::string suffix_of(const fs::path& file);

/// Whether `path` is `folder` or lies below it. Compares names only.
bool is_within(const fs::path& path, const fs::path& folder);

/// `judge/NAME` among the user's settings, if it is there.
std::optional<fs::path> find_user_setting(const std::string& name);

/// The folder that holds our `bin`, `libexec` and `share`, in a build or an install.
fs::path install_prefix();

}  // namespace judge
