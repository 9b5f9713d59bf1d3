#include "sandbox/host/cgroup_home.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/temp_folder.hpp"

namespace judge::sandbox {
namespace {

bool try_write(const fs::path& path, std::string_view text) {
    return try_write_at(AT_FDCWD, path, text);
}

bool lists_our_controllers(const fs::path& file) {
    const Strings controllers = split_words(read_or_empty(file));
    return has(controllers, "memory") && has(controllers, "pids");
}

std::string unescape_mount_path(const std::string& path) {
    return replace_all(replace_all(path, "\\040", " "), "\\134", "\\");
}

// Lines are "ID:CONTROLLERS:PATH", with no controllers for version 2.
std::optional<fs::path> membership(std::string_view memberships, const std::string& controller) {
    for (const std::string& line : split(memberships, '\n')) {
        const std::size_t first = line.find(':');
        const std::size_t second = line.find(':', first + 1);
        if (second == std::string::npos) continue;
        const Strings controllers = split(line.substr(first + 1, second - first - 1), ',');
        if (controller.empty() ? controllers.empty() : has(controllers, controller)) {
            return line.substr(second + 1);
        }
    }
    return std::nullopt;
}

// A run's processes may still be dying or, outside a pid namespace, not be dying at all.
void empty_and_remove(const fs::path& cgroup) {
    constexpr int most_attempts = 2000;
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        if (::rmdir(cgroup.c_str()) == 0 || errno != EBUSY) return;
        // Version 1 lacks this file, as does version 2 before Linux 5.14.
        if (!try_write(cgroup / "cgroup.kill", "1")) {
            for (const std::string& member : split_words(read_or_empty(cgroup / "cgroup.procs"))) {
                if (const pid_t id = std::stoi(member); id > 1) ::kill(id, SIGKILL);
            }
        }
        ::usleep(1000);
    }
}

}  // namespace

CgroupTables CgroupTables::read() {
    return {read_or_empty("/proc/self/cgroup"), read_or_empty("/proc/self/mountinfo")};
}

std::optional<fs::path> own_cgroup(const CgroupTables& tables, const std::string& controller) {
    const auto path = membership(tables.memberships, controller);
    // A path with ".." lies outside our cgroup namespace.
    if (!path || path->native().starts_with("/..")) return std::nullopt;
    std::optional<fs::path> found;
    for (const std::string& line : split(tables.mounts, '\n')) {
        if (line.find(controller.empty() ? " - cgroup2 " : " - cgroup ") == std::string::npos) {
            continue;
        }
        // "ID PARENT DEVICE ROOT MOUNT_POINT ... - TYPE SOURCE OPTIONS"; see proc(5).
        const Strings fields = split_words(line);
        if (fields.size() < 9) continue;
        if (!controller.empty() && !has(split(fields.back(), ','), controller)) continue;
        const fs::path root = unescape_mount_path(fields[3]);
        if (!is_within(*path, root)) continue;
        found = unescape_mount_path(fields[4]);  // The last mount covers the earlier ones.
        if (*path != root) *found /= path->lexically_relative(root);
    }
    return found;
}

CgroupHome::CgroupHome() {
    const CgroupTables tables = CgroupTables::read();
    if (membership(tables.memberships, "memory")) {
        use_version_1(tables);
    } else if (const auto own = own_cgroup(tables, "")) {
        use_version_2(*own);
    } else {
        obstacle_ = "no cgroup file system is mounted";
    }
}

CgroupHome::~CgroupHome() {
    leave_leaf();
}

void CgroupHome::use_version_1(const CgroupTables& tables) {
    Strings parents;
    for (const std::string controller : {"memory", "pids", "cpuacct"}) {
        const auto own = own_cgroup(tables, controller);
        if (!own || ::access(own->c_str(), W_OK) != 0) {
            obstacle_ = own ? "cannot write to " + own->string() + ": " + errno_text()
                            : "the " + controller + " controller of cgroup v1 is not mounted";
            return;
        }
        parents.push_back(*own);
    }
    accounting_ = Accounting::cgroup1;
    parents_ = std::move(parents);
}

void CgroupHome::use_version_2(const fs::path& own) {
    const fs::path control = own / "cgroup.subtree_control";
    if (::access(own.c_str(), W_OK) != 0 || ::access((own / "cgroup.procs").c_str(), W_OK) != 0) {
        obstacle_ = "cannot write to " + own.string() + ": " + errno_text();
    } else if (!lists_our_controllers(own / "cgroup.controllers")) {
        obstacle_ = own.string() + " lacks the memory or the pids controller";
    } else if (lists_our_controllers(control) || try_write(control, "+memory +pids") ||
               move_to_leaf(own)) {
        accounting_ = Accounting::cgroup2;
        parents_ = {own};
        return;
    } else {
        obstacle_ = own.string() + " holds other processes, so it cannot have controllers below it";
    }
    needs_delegation_ = true;
}

// Outside the root, a cgroup can hold processes or pass controllers down, but not both.
bool CgroupHome::move_to_leaf(const fs::path& own) {
    if (split_words(read_or_empty(own / "cgroup.procs")) != Strings{std::to_string(::getpid())}) {
        return false;
    }
    const fs::path leaf = own / random_name();
    if (::mkdir(leaf.c_str(), 0755) != 0) return false;
    leaf_ = leaf;
    if (try_write(leaf / "cgroup.procs", "0") &&
        try_write(own / "cgroup.subtree_control", "+memory +pids")) {
        return true;
    }
    leave_leaf();
    return false;
}

void CgroupHome::leave_leaf() {
    if (leaf_.empty()) return;
    try_write(leaf_.parent_path() / "cgroup.subtree_control", "-memory -pids");
    try_write(leaf_.parent_path() / "cgroup.procs", "0");
    ::rmdir(leaf_.c_str());
    leaf_.clear();
}

void CgroupHome::remove_leftovers(const std::string& prefix) const {
    for (const std::string& parent : parents_) {
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(parent, ignored)) {
            if (entry.path().filename().native().starts_with(prefix)) empty_and_remove(entry);
        }
    }
}

}  // namespace judge::sandbox
