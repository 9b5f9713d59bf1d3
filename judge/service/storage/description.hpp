// A problem's limits and samples as JSON. The server makes it from the package, or a worker does
// once it has prepared the problem.
#pragma once

#include "model/json.hpp"
#include "package/presentation/presentation.hpp"

namespace judge::service {

/// The time is null while it has still to be derived.
Json limits_json(const Problem& problem);
Json samples_json(const package::Presentation& presentation);

}  // namespace judge::service
