// Wraps Polygon's programs, unchanged, in `build` and `run` scripts that speak the ICPC protocol.
#pragma once

#include "model/problem.hpp"

namespace judge::authoring {

/// The files of one program that stands for the problem's checker and interactor.
std::vector<SourceFile> wrap_output_validator(const Problem& problem);
std::vector<SourceFile> wrap_input_validator(const Source& validator, const Problem& problem);

}  // namespace judge::authoring
