// What a program's text suggests that it does.
#pragma once

#include "base/text.hpp"
#include "model/source.hpp"

namespace judge::authoring {

/// A file of the program that is not code, and whose name the program quotes. Empty if none is.
std::string data_file_of(const Source& program);

bool has_subfolder(const std::vector<SourceFile>& files);

}  // namespace judge::authoring
