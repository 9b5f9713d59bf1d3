// The isolation that this host offers. One Host serves all the sandboxes of a process.
#pragma once

#include <mutex>
#include <optional>

#include "sandbox/host/cgroup_home.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

class Host {
public:
    /// See CgroupHome for when to make it. `temp_folder` must exist.
    Host(fs::path temp_folder, bool unsafe_no_sandbox);

    const CgroupHome& cgroup_home() const { return cgroup_home_; }
    const fs::path& temp_folder() const { return temp_folder_; }
    /// What to tell a new supervisor.
    Setup make_setup() const;
    /// Throws if a supervisor came up with no isolation, or with another than the first one did.
    void approve(const Ready& ready);

private:
    CgroupHome cgroup_home_;
    fs::path temp_folder_;
    bool unsafe_no_sandbox_;
    std::mutex mutex_;
    std::optional<Ready> first_;
};

}  // namespace judge::sandbox
