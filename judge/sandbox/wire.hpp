// Messages as bytes. Both ends are one build on one host, so numbers keep their native form.
#pragma once

#include <string>
#include <string_view>

#include "sandbox/messages.hpp"

namespace judge::sandbox {

std::string encode(WireMessage message);

/// Throws a JudgeError for anything that `encode` could not have written.
WireMessage decode(std::string_view bytes);

}  // namespace judge::sandbox
