// Writes zip archives by hand, since a library would refuse to write the bad ones.
#pragma once

#include <boost/crc.hpp>

#include "support/packages.hpp"

namespace judge::fixtures {

inline std::string little_endian(std::size_t value, std::size_t bytes) {
    std::string text;
    for (; text.size() < bytes; value >>= 8U) text += static_cast<char>(value & 0xFFU);
    return text;
}

/// Nothing is compressed. `links` maps each link to its target.
inline std::string zip_of(const Files& files, const Files& links = {}) {
    const auto zeros = [](std::size_t bytes) { return std::string(bytes, '\0'); };
    std::string entries;
    std::string directory;
    const auto add = [&](const std::string& name, const std::string& contents, std::size_t mode) {
        boost::crc_32_type checksum;
        checksum.process_bytes(contents.data(), contents.size());
        const std::string size = little_endian(contents.size(), 4);
        const std::string header = little_endian(20, 2) + zeros(8) +
                                   little_endian(checksum.checksum(), 4) + size + size +
                                   little_endian(name.size(), 2) + zeros(2);
        constexpr std::size_t made_on_unix = 0x0314;
        directory += "PK\1\2" + little_endian(made_on_unix, 2) + header + zeros(8) +
                     little_endian(mode, 2) + little_endian(entries.size(), 4) + name;
        entries += "PK\3\4" + header + name + contents;
    };
    for (const auto& [name, target] : links) add(name, target, 0120777);
    for (const auto& [name, contents] : files) add(name, contents, 0100644);
    const std::string count = little_endian(files.size() + links.size(), 2);
    return entries + directory + "PK\5\6" + zeros(4) + count + count +
           little_endian(directory.size(), 4) + little_endian(entries.size(), 4) + zeros(2);
}

}  // namespace judge::fixtures
