// Says in words how a run failed.
#pragma once

#include "exec/command.hpp"

namespace judge::exec {

/// A phrase to follow the program's name, such as "passed the memory limit of 256 MiB".
std::string describe(const RunResult& result, const RunLimits& limits);

constexpr const char* full_disk_phrase =
    ", perhaps because the disk is full; free some room for the cache";

/// How the host may have caused the failure, as a phrase to follow that one. Otherwise empty.
std::string blame_host(const RunResult& result, const RunLimits& limits);

}  // namespace judge::exec
