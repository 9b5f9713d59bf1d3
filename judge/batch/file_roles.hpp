// What the name of a file or folder in a student's project says about it.
#pragma once

#include "base/files.hpp"

namespace judge::batch {

/// The path without what a second upload or a copy added to its last part: `Main-1.java` and
/// `Main (1).java` give `Main.java`.
std::string original_name(const std::string& path);

/// A Makefile, or what another build tool reads.
bool is_build_script(const std::string& name);
/// A name that build tools give their output. A student's own folder may have it too.
bool is_build_folder_name(const std::string& name);
/// Whether an installer or a build tool has plainly made this entry of a folder.
bool is_made_by_tool(const fs::path& path);

/// Such as `test_sum.py` or `SumTest.java`.
bool is_test_name(const std::string& name);
bool is_test_folder_name(const std::string& name);

/// A document, a picture or a compiler's output, which no source needs.
bool is_document_or_binary(const fs::path& file);

}  // namespace judge::batch
