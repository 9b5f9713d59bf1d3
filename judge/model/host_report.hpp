// What `judge doctor` found.
#pragma once

#include "model/verdict.hpp"

namespace judge {

/// Something that the host lacks, and what to do about it.
struct Advice {
    std::string subject;
    std::string cause;
    std::string remedy;
};

struct LanguageReport {
    std::string code;
    std::string name;
    bool available = false;
    std::string path;
    std::string version;
    /// Set if it is not available.
    std::string remedy;
};

struct HostReport {
    /// Whether submissions can be graded in a sandbox.
    bool ok = false;
    IsolationReport isolation;
    std::size_t cores = 0;
    std::string cache;
    std::vector<Advice> advice;
    std::vector<LanguageReport> languages;
};

}  // namespace judge
