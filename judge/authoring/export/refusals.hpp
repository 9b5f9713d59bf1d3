// What each version of the format cannot express.
#pragma once

#include "authoring/export/contents.hpp"
#include "model/problem.hpp"

namespace judge::authoring {

/// Throws an InputError that names `feature`. `where` is a path in the package, or is empty.
[[noreturn]] void refuse(const Problem& problem, const std::string& where, Version version,
                         const std::string& feature, const std::string& remedy);

/// The remedy for what only the other version can express.
std::string use_other_version(Version version);

/// Refuses a problem whose verdicts or scores would change. Runs nothing.
void refuse_inexpressible(const Problem& problem, Version version);

}  // namespace judge::authoring
