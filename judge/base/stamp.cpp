#include "base/stamp.hpp"

#include <sys/stat.h>

#include <thread>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

struct stat status_of(int file) {
    struct stat status{};
    checked(::fstat(file, &status), "measure a file");
    return status;
}

std::string stamp_from(const struct stat& status) {
    return join({std::to_string(status.st_ino), std::to_string(status.st_dev),
                 std::to_string(status.st_size), std::to_string(status.st_ctim.tv_sec),
                 std::to_string(status.st_ctim.tv_nsec)},
                " ");
}

std::chrono::nanoseconds since_1970(const timespec& time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::string inode_of(const fs::path& file) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0 || status.st_ino == 0) return file;
    return std::to_string(status.st_dev) + ":" + std::to_string(status.st_ino);
}

std::string stamp_of(const fs::path& file) {
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0) return file;
    return (status.st_ino == 0 ? file.native() : "") + stamp_from(status);
}

std::string stamp_of(int file) {
    return stamp_from(status_of(file));
}

std::string settled_stamp_of(int file) {
    using namespace std::chrono_literals;
    const timespec changed = status_of(file).st_ctim;
    // The kernel's clock for files moves at least every 10 ms. FAT keeps only even seconds.
    const std::chrono::nanoseconds tick = changed.tv_nsec == 0 ? 2s : 10ms;
    const auto age = std::chrono::system_clock::now().time_since_epoch() - since_1970(changed);
    if (age > -tick && age < tick) std::this_thread::sleep_for(tick - age);
    return stamp_of(file);
}

}  // namespace judge
