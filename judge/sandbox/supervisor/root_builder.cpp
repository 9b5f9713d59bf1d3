#include "sandbox/supervisor/root_builder.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "base/error.hpp"
#include "base/files.hpp"
#include "sandbox/paths.hpp"

namespace judge::sandbox {
namespace {

// The new root is assembled on top of a folder that every host has and no toolchain lives in.
constexpr const char* building_site = "/dev";

// From mount_setattr(2), whose header clashes with libc's in some versions.
struct MountAttributes {
    std::uint64_t set = 0;
    std::uint64_t clear = 0;
    std::uint64_t propagation = 0;
    std::uint64_t user_namespace = 0;
};
constexpr std::uint64_t read_only_and_no_suid = 0x1 | 0x2;

bool has_mount_setattr() {
    static const bool present = ::syscall(SYS_mount_setattr, -1, "", 0, nullptr, 0) < 0 &&
                                errno != ENOSYS && errno != EPERM;
    return present;
}

void remount_read_only(const std::string& path) {
    // A user namespace may not clear the flags that the host's mount has.
    struct statvfs status{};
    checked(::statvfs(path.c_str(), &status), "inspect", path);
    const unsigned long kept = status.f_flag & (ST_NODEV | ST_NOEXEC);
    checked(::mount(nullptr, path.c_str(), nullptr,
                    MS_REMOUNT | MS_BIND | MS_RDONLY | MS_NOSUID | kept, nullptr),
            "protect", path);
}

// Paths below are relative to the new root, which is the working folder while it is built.
std::string place_for(const std::string& target) {
    const fs::path relative = fs::path(target).relative_path();
    if (relative.has_parent_path()) fs::create_directories(relative.parent_path());
    return relative;
}

void make_folder(const std::string& target) {
    checked(::mkdir(place_for(target).c_str(), 0755), "make", target);
}

void make_link(const std::string& text, const std::string& target) {
    checked(::symlink(text.c_str(), place_for(target).c_str()), "link", target);
}

void bind_read_only(const std::string& source, const std::string& target) {
    const std::string place = place_for(target);
    if (fs::is_directory(source)) {
        make_folder(target);
    } else {
        open_at(AT_FDCWD, place, O_CREAT | O_WRONLY);
    }
    // Before Linux 5.12 the mounts below a folder cannot be made read-only, so they are left out.
    const unsigned long depth = has_mount_setattr() ? MS_REC : 0;
    checked(::mount(source.c_str(), place.c_str(), nullptr, MS_BIND | depth, nullptr), "mount",
            source);
    if (!has_mount_setattr()) return remount_read_only(place);
    MountAttributes attributes{.set = read_only_and_no_suid};
    checked(::syscall(SYS_mount_setattr, AT_FDCWD, place.c_str(), AT_RECURSIVE, &attributes,
                      sizeof attributes),
            "protect", target);
}

void fill_root(const Mounts& mounts) {
    for (const Mount& item : mounts.entries) {
        if (item.is_link) {
            make_link(item.source, item.target);
        } else {
            bind_read_only(item.source, item.target);
        }
    }
    make_folder("/proc");
    checked(
        ::mount("proc", "proc", "proc", MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC, "hidepid=2"),
        "mount /proc");
    make_folder(scratch_mount_point);
    for (const char* point : {program_mount_point, shared_mount_points})
        fs::create_directories(place_for(point));
    make_link("/proc/self/fd", "/dev/fd");
    make_link("fd/0", "/dev/stdin");
    make_link("fd/1", "/dev/stdout");
    make_link("fd/2", "/dev/stderr");
    for (const char* temporary : {"/tmp", "/dev/shm"}) {
        if (!fs::exists(place_for(temporary))) make_link(scratch_mount_point, temporary);
    }
}

// A mount of the file or folder that is attached nowhere yet.
Fd detached_mount(const std::string& source) {
    constexpr unsigned open_tree_clone = 1;
    return Fd(static_cast<int>(
        ::syscall(SYS_open_tree, AT_FDCWD, source.c_str(), open_tree_clone | O_CLOEXEC)));
}

void attach_read_only(const Fd& mount, const std::string& target) {
    constexpr unsigned move_mount_f_empty_path = 4;
    checked(::syscall(SYS_move_mount, mount.get(), "", AT_FDCWD, target.c_str(),
                      move_mount_f_empty_path),
            "mount", target);
    remount_read_only(target);
}

}  // namespace

std::string obstacle_to_moving_mounts() {
    return detached_mount(program_mount_point) ? "" : "cannot copy a mount: " + errno_text();
}

RootBuilder::View RootBuilder::View::current() {
    return {open_path("/proc/self/ns/mnt", O_RDONLY), open_path("/", O_PATH)};
}

void RootBuilder::View::enter() const {
    checked(::setns(mount_namespace.get(), CLONE_NEWNS), "enter a mount namespace");
    // setns goes to the namespace's root, which is not ours if the judge runs in a chroot.
    checked(::fchdir(root.get()), "return to a root");
    checked(::chroot("."), "return to a root");
}

RootBuilder::RootBuilder() {
    checked(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
    host_ = View::current();
}

void RootBuilder::build(const Mounts& mounts) {
    built_.reset();
    own_mount_points_.clear();
    host_.enter();
    checked(::unshare(CLONE_NEWNS), "make a mount namespace");

    // What the building site is about to cover stays in reach through a descriptor.
    const Fd covered = open_path(building_site, O_PATH);
    Mounts reachable = mounts;
    for (const std::string device : harmless_devices) {
        // A read-only mount does not protect a device. /dev/full reads as zeros, and has no mmap.
        reachable.entries.push_back({device == zero_device ? "/dev/full" : device, device});
    }
    for (Mount& item : reachable.entries) {
        if (item.is_link || !is_within(item.source, building_site)) continue;
        item.source.replace(0, std::string_view(building_site).size(),
                            "/proc/self/fd/" + std::to_string(covered.get()));
    }
    checked(::mount("root", building_site, "tmpfs", MS_NOSUID, "mode=755"), "mount a new root");
    checked(::chdir(building_site), "enter the new root");
    fill_root(reachable);

    checked(::syscall(SYS_pivot_root, ".", "."), "change root");
    checked(::umount2(".", MNT_DETACH), "let go of the host's root");
    checked(::chdir("/"), "enter the new root");
    remount_read_only("/");
}

void RootBuilder::replace_own(const Mounts& mounts) {
    if (!built_) built_ = View::current();
    std::vector<Fd> copies;
    host_.enter();
    for (const Mount& item : mounts.entries) {
        if (!copies.emplace_back(detached_mount(item.source))) throw_errno("mount", item.source);
    }
    built_->enter();

    for (const std::string& point : std::exchange(own_mount_points_, {}))
        checked(::umount2(point.c_str(), MNT_DETACH), "unmount", point);
    const auto is_shared = [](const Mount& item) { return item.target != program_mount_point; };
    if (std::ranges::any_of(mounts.entries, is_shared)) {
        checked(::mount("shared", shared_mount_points, "tmpfs", MS_NOSUID, "mode=755"),
                "mount a folder for shared files");
        own_mount_points_.emplace_back(shared_mount_points);
        for (const Mount& item : mounts.entries) {
            if (is_shared(item)) open_at(AT_FDCWD, place_for(item.target), O_CREAT | O_WRONLY);
        }
        remount_read_only(shared_mount_points);
    }
    for (std::size_t index = 0; index < copies.size(); ++index) {
        const Mount& item = mounts.entries[index];
        attach_read_only(copies[index], item.target);
        if (!is_shared(item)) own_mount_points_.push_back(item.target);
    }
}

}  // namespace judge::sandbox
