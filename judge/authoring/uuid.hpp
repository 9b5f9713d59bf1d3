// The identifier that the format asks every problem to have.
#pragma once

#include <string>

namespace judge::authoring {

/// A version 4 UUID whose free bits are those of a hash in hexadecimal.
inline std::string uuid_from(const std::string& hash) {
    return hash.substr(0, 8) + "-" + hash.substr(8, 4) + "-4" + hash.substr(13, 3) + "-8" +
           hash.substr(17, 3) + "-" + hash.substr(20, 12);
}

}  // namespace judge::authoring
