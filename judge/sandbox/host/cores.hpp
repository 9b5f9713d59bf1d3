// The host's cores: of what kind they are, and how many programs they can run at once.
#pragma once

#include <string>

namespace judge::sandbox {

/// The cores that this process may run on, or its cgroup's CPU quota if that is less.
std::size_t usable_cores();

/// For keys, since a cache that CI restores on another kind of machine must not bring its times.
std::string processor_model();

/// The share of one core that the calling thread gets by computing for half a second.
double measure_core_share();

}  // namespace judge::sandbox
