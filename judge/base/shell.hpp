// Commands as a shell spells them.
#pragma once

#include "base/text.hpp"

namespace judge {

/// One line of valid UTF-8, whatever bytes the words hold.
std::string shell_command(const Strings& words);

/// Splits as a POSIX shell does, but expands nothing. Gives nothing if a quote stays open.
std::optional<Strings> split_command(std::string_view command);

/// The path as a word of a command line.
std::string unlike_an_option(const std::string& path);

}  // namespace judge
