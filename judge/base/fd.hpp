// Owned file descriptors, and whole reads and writes on them. All are close-on-exec.
#pragma once

#include <fcntl.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace judge {

class Fd {
public:
    Fd() = default;
    /// Takes ownership. A negative number gives an empty Fd.
    explicit Fd(int number) : number_(number) {}
    Fd(Fd&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Fd& operator=(Fd&& other) noexcept {
        std::swap(number_, other.number_);
        other.close();
        return *this;
    }
    ~Fd() { close(); }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }
    void close() noexcept;
    /// Gives up ownership.
    int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

struct Pipe {
    Fd read_end;
    Fd write_end;
};

/// Gives an empty Fd, with `errno` set, on failure.
Fd try_open_at(int directory, const std::string& path, int flags, mode_t mode = 0644);
Fd open_at(int directory, const std::string& path, int flags, mode_t mode = 0644);
inline Fd open_path(const std::string& path, int flags) {
    return open_at(AT_FDCWD, path, flags);
}

/// Both ends can be opened again through `/dev/stdin` and `/dev/stdout` by any user.
Pipe make_pipe();
/// An empty file that lives in memory.
Fd make_memory_file();
/// Makes a file in memory unchangeable. False for any other file.
bool try_seal(int fd);
/// A file in memory that nobody can change, positioned at its start.
Fd make_sealed_file(std::string_view contents);

std::uint64_t file_size(int fd);
void write_all(int fd, std::string_view bytes);
/// Reads from the current position to the end, or to `most` bytes.
std::string read_all(int fd, std::size_t most = SIZE_MAX);
/// Reads at most `length` bytes from `offset`, leaving the position alone.
std::string read_range(int fd, std::uint64_t offset, std::size_t length);

/// Reads a file from its start, leaving the position alone.
void for_each_block(int fd, const auto& use) {
    std::uint64_t offset = 0;
    for (std::string block; !(block = read_range(fd, offset, std::size_t{64} * 1024)).empty();
         offset += block.size())
        use(block);
}

/// For the small files of `/proc` and `/sys`, which may be absent or refuse a value.
std::optional<std::string> try_read_at(int directory, const std::string& path);
std::string read_or_empty(const std::string& path);
bool try_write_at(int directory, const std::string& path, std::string_view text);

/// The names in a directory, in no order and without `.` and `..`.
std::vector<std::string> list_names(int directory, std::size_t most = SIZE_MAX);

}  // namespace judge
