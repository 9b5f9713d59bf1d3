// Lists the files that a problem is made of, so that it can be copied elsewhere and read there.
#pragma once

#include <map>

#include "base/files.hpp"

namespace judge::package {

struct Inventory {
    /// The problem's path within the copy.
    std::string root;
    /// From a path within the copy to the file. Links are followed.
    std::map<std::string, fs::path> files;
};

/// The parts of a split problem are merged into one package, with the checker library beside it.
/// A Library Checker problem brings its repository's `common`.
/// `contest` is as for `find_contest_links`.
Inventory take_inventory(const fs::path& problem, const fs::path& contest,
                         const std::vector<fs::path>& include_folders);

/// Where in the copy one of the user's folders of headers lies.
inline std::string copied_include_folder(std::size_t index) {
    return "include/" + std::to_string(index);
}

}  // namespace judge::package
