// A file's contents, mapped when they are large, so that no output or test grows our heap.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace judge {

class Mapping;

/// Whether the reader of a file will ask `is_intact` before it trusts what it has read.
enum class Watch { no, yes };

/// Cheap to copy. Immutable, except that a mapped file shows what others write to it.
class Bytes {
public:
    Bytes() = default;
    explicit Bytes(std::string text);
    /// All of a regular file, or what remains of a pipe, of which about `enough` bytes will do.
    static Bytes of_file(int fd, std::uint64_t enough = UINT64_MAX, Watch watch = Watch::no);

    std::string_view view() const { return view_; }
    /// The open file that is mapped, or a negative number if none is.
    int file() const;
    /// The `stamp_of` a watched, mapped file when it was opened. Otherwise empty.
    std::string stamp() const;
    /// False if the file is watched and mapped, and has been written to or replaced since.
    bool is_intact() const;
    /// The same contents, which no longer depend on any file.
    Bytes detached() const;

private:
    std::shared_ptr<const void> owner_;
    std::string_view view_ = "";
    const Mapping* mapping_ = nullptr;
};

}  // namespace judge
