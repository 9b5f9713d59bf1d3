// The parts of a submission's own text that its verdict shows.
#pragma once

#include "model/excerpts.hpp"
#include "model/source.hpp"

namespace judge::grade {

/// At most 64 KiB in 50 files, without binary ones and other authors'. Files with these suffixes
/// come first.
SourceTexts source_texts(const Source& source, const Strings& suffixes);

/// Sets the crash's `code`.
void quote_crashed_line(const Source& source, Crash& crash);

}  // namespace judge::grade
