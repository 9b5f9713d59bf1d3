// Lays a table out so that it fits the page, with `tabular` alone.
#pragma once

#include "base/text.hpp"

namespace judge::authoring {

/// The cells are LaTeX, and the first row is the header. `alignments` has `l`, `c` or `r` for each
/// column.
std::string latex_table(std::string_view alignments, const std::vector<Strings>& rows);

}  // namespace judge::authoring
