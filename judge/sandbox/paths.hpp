// Names that the judge and the supervisor agree on.
#pragma once

#include <array>
#include <string>

namespace judge::sandbox {

/// Where namespaces put the scratch folder, the program's own files, and files shared with it.
constexpr const char* mount_points = "/sandbox/";
constexpr const char* scratch_mount_point = "/sandbox/scratch";
constexpr const char* program_mount_point = "/sandbox/program";
constexpr const char* shared_mount_points = "/sandbox/shared/";

/// Only for reading: a writable mapping of it is shared memory, which sampling cannot see.
constexpr const char* zero_device = "/dev/zero";

/// The devices that every program may use.
inline constexpr std::array harmless_devices{"/dev/null", zero_device, "/dev/random",
                                             "/dev/urandom"};

/// A name for one of our own descriptors, for calls that take only paths.
inline std::string descriptor_path(int fd) {
    return "/proc/self/fd/" + std::to_string(fd);
}

}  // namespace judge::sandbox
