// Tells files apart, and whether one has changed, without reading them.
#pragma once

#include "base/files.hpp"

namespace judge {

/// The same for every link to one file.
std::string inode_of(const fs::path& file);

/// Changes when the file is written to or replaced.
std::string stamp_of(const fs::path& file);
std::string stamp_of(int file);
/// File times are coarse, so a write just after another need not change the stamp. This waits, if
/// the file is that new, until any later write will.
std::string settled_stamp_of(int file);

}  // namespace judge
