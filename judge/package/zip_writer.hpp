// Writes a zip archive.
#pragma once

#include <functional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::package {

struct ZipMember {
    Bytes contents;
    bool is_executable = false;
};

/// Asks for one member at a time. The same members give the same bytes. `file` is replaced only
/// once the archive is whole.
void write_zip(const fs::path& file, const Strings& names,
               const std::function<ZipMember(const std::string& name)>& member_named);

}  // namespace judge::package
