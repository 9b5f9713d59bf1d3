// Writes a package as a zip archive.
#pragma once

#include "authoring/export/contents.hpp"

namespace judge::authoring {

/// The same contents give the same bytes. `file` is replaced only once the archive is whole.
void write_zip(const Contents& contents, const fs::path& file);

}  // namespace judge::authoring
