// How much memory a compiled program claims before it starts.
#pragma once

#include "exec/runner.hpp"

namespace judge::toolchain {

/// The size of the largest segment of the file that is executed, or 0 if that is not ELF.
std::uint64_t static_memory_bytes(const exec::Program& program);

}  // namespace judge::toolchain
