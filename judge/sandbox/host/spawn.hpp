// Starts our own and the host's trusted programs, outside any sandbox. Boost.Process stays in
// spawn.cpp.
#pragma once

#include <memory>
#include <optional>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::sandbox {

/// Throws a JudgeError if the supervisor is not installed.
fs::path supervisor_path();

class SupervisorProcess {
public:
    explicit SupervisorProcess(int socket);
    /// Waits for it, so its socket must have been closed.
    ~SupervisorProcess();

private:
    struct Child;
    std::unique_ptr<Child> child_;
};

/// What a command prints on both streams, or nothing if it fails or takes over 20 s.
std::optional<std::string> ask_host(const Strings& command);

/// Every executable file of this name on the `PATH`, in order. A name with a slash is a path.
std::vector<fs::path> find_on_path(const std::string& name);

}  // namespace judge::sandbox
