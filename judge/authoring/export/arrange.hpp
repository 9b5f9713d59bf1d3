// Gives the tests of a Polygon package or a plain folder their places below `data`.
#pragma once

#include "authoring/export/contents.hpp"
#include "model/problem.hpp"

namespace judge::authoring {

/// Renames and regroups the tests as an ICPC package would have them, in the same order and for
/// the same points. The scopes of the solvers' expectations follow.
void arrange_as_icpc(Problem& problem, Contents& contents);

}  // namespace judge::authoring
