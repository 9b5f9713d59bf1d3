#include "base/bytes.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/interrupt.hpp"
#include "base/mapping.hpp"

namespace judge {
namespace {

// Below this, mapping and unmapping cost more than one read.
constexpr std::size_t smallest_mapped_bytes = 128 * 1024;

Fd spool(int stream, std::uint64_t enough) {
    Fd file = make_memory_file();
    std::string block(smallest_mapped_bytes, '\0');
    for (std::uint64_t copied = 0; copied < enough;) {
        wait_readable(std::array{stream});  // A terminal can keep us waiting, so heed Ctrl-C.
        const auto count = static_cast<std::size_t>(
            checked(::read(stream, block.data(), block.size()), "read a file"));
        if (count == 0) break;
        write_all(file.get(), {block.data(), count});
        copied += count;
    }
    return file;
}

}  // namespace

Bytes::Bytes(std::string text) {
    const auto stored = std::make_shared<const std::string>(std::move(text));
    view_ = *stored;
    owner_ = stored;
}

Bytes Bytes::of_file(int fd, std::uint64_t enough, Watch watch) {
    struct stat status{};
    checked(::fstat(fd, &status), "measure a file");
    if (!S_ISREG(status.st_mode)) return of_file(spool(fd, enough).get());
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size < smallest_mapped_bytes) return Bytes(read_range(fd, 0, size));

    const auto mapping = std::make_shared<const Mapping>(
        fd, watch == Watch::yes ? Mapping::IfCutShort::read_zeros
                                : Mapping::IfCutShort::exit_with_error);
    Bytes bytes;
    bytes.owner_ = mapping;
    bytes.view_ = mapping->view();
    bytes.mapping_ = mapping.get();
    return bytes;
}

int Bytes::file() const {
    return mapping_ != nullptr ? mapping_->file() : -1;
}

std::string Bytes::stamp() const {
    return mapping_ != nullptr ? mapping_->stamp() : "";
}

bool Bytes::is_intact() const {
    return mapping_ == nullptr || mapping_->stamp().empty() || mapping_->is_intact();
}

Bytes Bytes::detached() const {
    return mapping_ != nullptr ? Bytes(std::string(view_)) : *this;
}

}  // namespace judge
