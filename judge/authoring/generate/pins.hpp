// Writes hashes into the text of `generators/judge.yaml`, and changes nothing else in it.
#pragma once

#include <map>

#include "base/files.hpp"
#include "package/icpc/constants.hpp"

namespace judge::authoring {

struct Pins {
    std::string input_sha256;
    std::string answer_sha256;

    bool operator==(const Pins&) const = default;
};

/// `saved` is the file as it is on disk, and `pins` go by test name. Throws an InputError about
/// `file` if its layout leaves no safe place for one.
std::string with_pins(const Bytes& saved, const fs::path& file,
                      const std::map<std::string, Pins>& pins, const package::Constants& constants);

}  // namespace judge::authoring
