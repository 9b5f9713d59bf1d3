#include "sandbox/client/file_sharing.hpp"

#include <linux/magic.h>
#include <sys/stat.h>
#include <sys/statfs.h>

#include <algorithm>
#include <array>

namespace judge::sandbox {
namespace {

std::string path_of(int fd) {
    return "/proc/self/fd/" + std::to_string(fd);
}

// Network and user-space file systems decide access by more than a file's mode.
bool is_on_local_disk(int fd) {
    constexpr std::array<std::uint32_t, 5> local{
        EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC, TMPFS_MAGIC, OVERLAYFS_SUPER_MAGIC};
    struct statfs system{};
    return ::fstatfs(fd, &system) == 0 &&
           std::count(local.begin(), local.end(), static_cast<std::uint32_t>(system.f_type)) != 0;
}

}  // namespace

Fd as_sealed_file(const Bytes& contents) {
    if (contents.file() >= 0 && try_seal(contents.file())) {
        // Opened afresh, for a position of its own.
        if (Fd file = try_open_at(AT_FDCWD, path_of(contents.file()), O_RDONLY)) return file;
    }
    return make_sealed_file(contents.view());
}

std::optional<fs::path> shareable_file(const Bytes& contents) {
    struct stat status{};
    if (contents.file() < 0 || ::fstat(contents.file(), &status) != 0) return std::nullopt;
    if (status.st_nlink == 0 || (status.st_mode & S_IROTH) == 0) return std::nullopt;
    std::error_code error;
    fs::path path = fs::canonical(path_of(contents.file()), error);
    if (error || !is_on_local_disk(contents.file())) return std::nullopt;
    return path;
}

}  // namespace judge::sandbox
