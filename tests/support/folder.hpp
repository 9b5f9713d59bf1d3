// A temporary folder for a test to fill.
#pragma once

#include <string>
#include <string_view>

#include "base/temp_folder.hpp"

namespace judge {

class TestFolder : public TempFolder {
public:
    TestFolder() : TempFolder(fs::canonical(fs::temp_directory_path())) {}

    fs::path operator/(const std::string& name) const { return path() / name; }

    /// Makes the file and its parents.
    fs::path write(const std::string& name, std::string_view contents = "") const {
        write_file_at(fd(), name, contents);
        return path() / name;
    }
};

inline std::string contents_of(const fs::path& file) {
    return std::string(read_file(file).view());
}

}  // namespace judge
