// What the name of a file or folder in a student's project says about it.
#pragma once

#include "base/files.hpp"

namespace judge::batch {

/// The path without what a second upload or a copy added to its last part: `Main-1.java` and
/// `Main (1).java` give `Main.java`.
std::string original_name(const std::string& path);

/// Whether a part of the path has a word like `old` or `backup`.
bool is_marked_as_old(const std::string& path);
/// Whether only words like `old`, `final` or `v2` tell two files' names apart.
bool are_named_as_versions(const std::string& left, const std::string& right);

/// Such as `module-info.java`, which an IDE writes and no program needs.
bool is_java_descriptor(const std::string& name);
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

/// For a file with no language's suffix: whether it is a notebook, or holds code all the same.
bool looks_like_program(const fs::path& file);

}  // namespace judge::batch
