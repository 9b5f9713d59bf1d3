// Finds where the judge may make cgroups: only ever beneath the one that it was started in.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "sandbox/messages.hpp"

namespace judge::sandbox {

/// The text of /proc/self/cgroup and /proc/self/mountinfo.
struct CgroupTables {
    std::string memberships;
    std::string mounts;
    static CgroupTables read();
};

/// The folder of this process's cgroup. An empty `controller` means version 2.
std::optional<fs::path> own_cgroup(const CgroupTables& tables, const std::string& controller);

class CgroupHome {
public:
    /// Call before any thread or child starts. On version 2 it may move this process to a leaf.
    CgroupHome();
    CgroupHome(const CgroupHome&) = delete;
    CgroupHome& operator=(const CgroupHome&) = delete;
    /// Undoes the move. Every supervisor must have ended.
    ~CgroupHome();

    Accounting accounting() const { return accounting_; }
    const Strings& parents() const { return parents_; }
    /// Why resources are sampled, if they are.
    const std::string& obstacle() const { return obstacle_; }
    /// The host has version 2, so a cgroup that systemd delegates would serve where ours does not.
    bool needs_delegation() const { return needs_delegation_; }
    /// Ends the processes and removes the cgroups that a supervisor left when it was killed.
    void remove_leftovers(const std::string& prefix) const;

private:
    void use_version_1(const CgroupTables& tables);
    void use_version_2(const fs::path& own);
    bool move_to_leaf(const fs::path& own);
    void leave_leaf();

    Accounting accounting_ = Accounting::sampled;
    Strings parents_;
    std::string obstacle_;
    bool needs_delegation_ = false;
    fs::path leaf_;
};

}  // namespace judge::sandbox
