// Commands that the user can paste into a shell.
#pragma once

#include "base/text.hpp"

namespace judge {

/// One line of valid UTF-8, whatever bytes the words hold.
std::string shell_command(const Strings& words);

/// The path as a word of a command line.
std::string unlike_an_option(const std::string& path);

}  // namespace judge
