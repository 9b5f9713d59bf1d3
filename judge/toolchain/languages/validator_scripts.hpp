// The two languages that exist only for input validators. They are no rows of the table, since no
// submission is written in them.
#pragma once

#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// Each `example` accepts the input "1", on a line of its own.
const Language& checktestdata_language();
const Language& viva_language();

}  // namespace judge::toolchain
