#include "sandbox/host/remedies.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "base/fd.hpp"

namespace judge::sandbox {
namespace {

bool is_filtered() {
    return number_after(read_or_empty("/proc/self/status"), "Seccomp:").value_or(0) != 0;
}

bool in_container() {
    return ::access("/.dockerenv", F_OK) == 0 || ::access("/run/.containerenv", F_OK) == 0;
}

std::string namespaces_remedy() {
    struct Switch {
        const char* name;
        const char* blocking;
        const char* allowing;
    };
    for (const Switch& option :
         {Switch{"kernel.unprivileged_userns_clone", "0", "1"},
          Switch{"user.max_user_namespaces", "0", "10000"},
          Switch{"kernel.apparmor_restrict_unprivileged_userns", "1", "0"}}) {
        const std::string value = read_or_empty("/proc/sys/" + replace_all(option.name, ".", "/"));
        if (trim(value) != option.blocking) continue;
        return std::string("As root on the host, run: sysctl -w ") + option.name + "=" +
               option.allowing;
    }
    if (in_container() || is_filtered()) {
        return "Start the container with: --security-opt seccomp=unconfined --security-opt "
               "apparmor=unconfined --security-opt systempaths=unconfined. In a systemd unit, "
               "leave out RestrictNamespaces= and SystemCallFilter=";
    }
    return "Run the judge outside any chroot, as root or on a kernel with CONFIG_USER_NS=y";
}

std::string landlock_remedy() {
    return "Boot Linux 5.13 or later with 'landlock' in its lsm= list. In a container, use Docker "
           "23 or later, whose default profile allows Landlock";
}

std::string cgroup_remedy() {
    if (in_container()) {
        return "Give the container a cgroup that it can write to, with the judge alone in it: "
               "podman run --security-opt unmask=/sys/fs/cgroup";
    }
    const bool version_2 = own_cgroup(CgroupTables::read(), "memory") == std::nullopt;
    if (!version_2) {
        return "On cgroup v1, run the judge as root with the memory, pids and cpuacct controllers "
               "mounted read-write; or boot with systemd.unified_cgroup_hierarchy=1";
    }
    if (::access("/run/systemd/system", F_OK) == 0) {
        return "Let systemd delegate one: run 'loginctl enable-linger' and log in again, or put "
               "Delegate=yes in the judge's unit";
    }
    return "As root: echo '+memory +pids' > /sys/fs/cgroup/cgroup.subtree_control; mkdir "
           "/sys/fs/cgroup/judge; chown -R USER /sys/fs/cgroup/judge; then start the judge alone "
           "in that cgroup";
}

}  // namespace

std::vector<Remedy> find_remedies(const Ready& ready, const Host& host) {
    std::vector<Remedy> remedies;
    if (!ready.namespaces_obstacle.empty()) {
        remedies.push_back({"namespaces", ready.namespaces_obstacle, namespaces_remedy()});
    }
    if (!ready.landlock_obstacle.empty()) {
        remedies.push_back({"landlock", ready.landlock_obstacle, landlock_remedy()});
    }
    if (ready.accounting == Accounting::sampled) {
        remedies.push_back(
            {"cgroups", host.cgroup_home().obstacle() + ready.cgroup_obstacle, cgroup_remedy()});
    }
    rlimit stack{};
    if (::getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_max != RLIM_INFINITY) {
        remedies.push_back({"stack", "the hard limit on the stack is " + size_text(stack.rlim_max),
                            "Start the judge from a shell where 'ulimit -Hs' is unlimited"});
    }
    return remedies;
}

}  // namespace judge::sandbox
