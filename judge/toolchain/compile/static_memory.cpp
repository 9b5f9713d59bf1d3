#include "toolchain/compile/static_memory.hpp"

#include <link.h>

#include <algorithm>
#include <cstring>

namespace judge::toolchain {
namespace {

template <typename Header>
Header read_header(int file, std::uint64_t offset) {
    Header header{};
    const std::string bytes = read_range(file, offset, sizeof header);
    std::memcpy(&header, bytes.data(), bytes.size());
    return header;
}

}  // namespace

std::uint64_t static_memory_bytes(const exec::Program& program) {
    if (program.command.empty()) return 0;
    const std::string path =
        replace_all(program.command.front(), sandbox::folder_placeholder, program.folder.native());
    const Fd file = try_open_at(AT_FDCWD, path, O_RDONLY);
    if (!file || read_range(file.get(), 0, SELFMAG) != ELFMAG) return 0;

    const auto header = read_header<ElfW(Ehdr)>(file.get(), 0);
    std::uint64_t largest = 0;
    for (std::uint64_t index = 0; index < header.e_phnum; ++index) {
        const auto segment =
            read_header<ElfW(Phdr)>(file.get(), header.e_phoff + index * header.e_phentsize);
        if (segment.p_type == PT_LOAD) largest = std::max<std::uint64_t>(largest, segment.p_memsz);
    }
    return largest;
}

}  // namespace judge::toolchain
