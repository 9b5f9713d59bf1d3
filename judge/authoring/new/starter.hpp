// Writes a small, sound problem for a jury to make its own. Its files are in templates/.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::authoring {

inline const Strings starter_kinds{"plain", "checker", "subtasks", "interactive"};

/// Gives the folders that it made below the current one, the problem's own first. It makes all of
/// them or none, and throws an InputError for a bad id or one that is taken.
Strings write_starter(const std::string& id, const std::string& kind);

}  // namespace judge::authoring
