#include "base/line_reader.hpp"

#include <unistd.h>
#include <zlib.h>

#include <array>
#include <memory>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/interrupt.hpp"

namespace judge {
namespace {

// Into a file without a name, since it may be far larger than memory.
Fd gunzip(int file, const std::string& path) {
    const std::unique_ptr<gzFile_s, decltype(&::gzclose)> packed(
        ::gzdopen(checked(::fcntl(file, F_DUPFD_CLOEXEC, 0), "open", path), "rb"), ::gzclose);
    Fd plain = open_at(AT_FDCWD, fs::temp_directory_path(), O_TMPFILE | O_RDWR, 0600);
    std::array<char, 64 * kib> block;
    for (int count = 0; (count = ::gzread(packed.get(), block.data(), block.size())) > 0;) {
        throw_if_interrupted();
        write_all(plain.get(), {block.data(), static_cast<std::size_t>(count)});
    }
    int status = Z_OK;
    ::gzerror(packed.get(), &status);
    if (status != Z_OK)
        throw InputError(path, "is a gzip file that is damaged or cut short", "Download it again");
    return plain;
}

}  // namespace

std::optional<LineReader::Line> LineReader::next() {
    Line line{.number = ++number_, .offset = offset_};
    while (!line.ended) {
        if (used_ == block_.size()) {
            throw_if_interrupted();
            block_ = read_range(file_, offset_, 64 * kib);
            used_ = 0;
            if (block_.empty()) break;
        }
        const std::size_t end = std::min(block_.find('\n', used_), block_.size());
        line.ended = end < block_.size();
        const std::size_t taken = end - used_ + (line.ended ? 1 : 0);
        line.bytes += taken;
        if (!line.is_too_long()) line.text.append(block_, used_, end - used_);
        used_ += taken;
        offset_ += taken;
    }
    if (line.bytes == 0 || (!line.ended && line.text == std::string{dos_end_of_file}))
        return std::nullopt;
    if (line.is_too_long()) line.text.clear();
    if (line.text.starts_with(utf8_mark)) line.text.erase(0, utf8_mark.size());
    return line;
}

Fd open_text(const std::string& path) {
    std::error_code ignored;
    Fd file = path != "-" && fs::is_regular_file(path, ignored)
                  ? try_open_at(AT_FDCWD, path, O_RDONLY)
                  : Fd();
    if (file && read_range(file.get(), 0, 2) == "\x1F\x8B") return gunzip(file.get(), path);
    if (file) {
        const std::string start = read_range(file.get(), 0, 64 * kib);
        const bool ends_lines_with_cr =
            start.find('\r') != std::string::npos && start.find('\n') == std::string::npos;
        const bool may_be_wide = start.substr(0, 4).find('\0') != std::string::npos;
        if (!ends_lines_with_cr && !may_be_wide) return file;
    }
    return make_sealed_file(read_text(path == "-" ? "/dev/stdin" : path).view());
}

}  // namespace judge
