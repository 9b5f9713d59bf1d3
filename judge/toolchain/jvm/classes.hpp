// Which classes a Java or Kotlin file declares, and in which of them a program can start.
#pragma once

#include "toolchain/languages/language.hpp"

namespace judge::toolchain {

/// Classes go by the names that `java` takes, such as `pack.Outer$Inner`.
struct JvmClasses {
    /// The type that a Java file must be named after, without its package. May be empty.
    std::string public_type;
    Strings all;
    /// The one to run. If none has a `main`, the likeliest to inherit one.
    std::string start;
    bool has_main = false;
};

/// Accepts any bytes: rejecting them is the compiler's job.
JvmClasses find_classes(const SourceFile& file, Classes dialect);

}  // namespace judge::toolchain
