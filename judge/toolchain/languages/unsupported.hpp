// Languages that packages use and the built-in table lacks, so that a refusal can name them.
#pragma once

#include "base/text.hpp"

namespace judge::toolchain {

struct UnsupportedLanguage {
    std::string code;
    std::string name;
    Strings extensions;
    /// Also common on files that are not a program's source, such as go.mod.
    Strings weak_extensions;
};

const std::vector<UnsupportedLanguage>& unsupported_languages();

}  // namespace judge::toolchain
