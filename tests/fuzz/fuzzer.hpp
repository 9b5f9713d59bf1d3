// What the fuzzers share. Each defines `fuzz`, which must neither crash nor break a `require`.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

void fuzz(std::string_view bytes);

inline void require(bool holds, const char* expectation) {
    if (holds) return;
    std::fprintf(stderr, "Broken: %s\n", expectation);
    std::abort();
}

/// Takes what comes before the first `separator`, or everything.
inline std::string_view take_part(std::string_view& bytes, std::string_view separator) {
    const std::string_view part = bytes.substr(0, bytes.find(separator));
    bytes.remove_prefix(part.size());
    if (!bytes.empty()) bytes.remove_prefix(separator.size());
    return part;
}

inline unsigned take_byte(std::string_view& bytes) {
    if (bytes.empty()) return 0;
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    return byte;
}
