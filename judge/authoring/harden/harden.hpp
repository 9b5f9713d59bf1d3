// `judge harden`: adds the tests that `verify --deep` finds missing.
#pragma once

#include "verify/verify.hpp"

namespace judge::authoring {

struct AddedTest {
    std::string name;
    fs::path input;
    fs::path answer;
    std::uint64_t input_bytes = 0;
    Strings purposes;
};

struct Hardened {
    /// A gap that stays open.
    struct Left {
        std::string purpose;
        std::string reason;
    };

    std::string problem;
    std::vector<AddedTest> added;
    std::vector<Left> left;
    /// As it was before.
    Strength strength;
    /// What the user still has to do.
    Strings notes;
};

/// `options` must ask for a deep verification. If `out` is set, the tests go there, and the problem
/// is only read. Throws an InputError if nothing could be proven, or the tests have no place.
Hardened harden(const fs::path& path, const verify::Options& options, const fs::path& out,
                grade::Context& context);

}  // namespace judge::authoring
