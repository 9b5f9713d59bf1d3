#include "sandbox/supervisor/root_builder.hpp"

#include <sched.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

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
    make_link("/proc/self/fd", "/dev/fd");
    make_link("fd/0", "/dev/stdin");
    make_link("fd/1", "/dev/stdout");
    make_link("fd/2", "/dev/stderr");
    for (const char* temporary : {"/tmp", "/dev/shm"}) {
        if (!fs::exists(place_for(temporary))) make_link(scratch_mount_point, temporary);
    }
}

}  // namespace

RootBuilder::RootBuilder() {
    checked(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make mounts private");
    host_namespace_ = open_path("/proc/self/ns/mnt", O_RDONLY);
    host_root_ = open_path("/", O_PATH);
}

void RootBuilder::build(const Mounts& mounts) {
    checked(::setns(host_namespace_.get(), CLONE_NEWNS), "return to the host's mounts");
    // setns goes to the namespace's root, which is not ours if the judge runs in a chroot.
    checked(::fchdir(host_root_.get()), "return to the host's root");
    checked(::chroot("."), "return to the host's root");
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

}  // namespace judge::sandbox
