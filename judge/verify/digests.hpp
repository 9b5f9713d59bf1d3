// Reads each of a problem's data files once, for the audits.
#pragma once

#include <mutex>

#include "grade/prepared_problem.hpp"

namespace judge::verify {

struct Digest {
    std::string hash;
    /// The hash of the text that programs are given, which differs if the file needs cleaning.
    std::string text_hash;
    /// How it differs from plain UTF-8 text, if it does and is not binary data.
    std::string oddity;
    /// The same for every link to one file.
    std::string inode;
    std::uint64_t bytes = 0;
};

/// Safe across threads.
class Digests {
public:
    explicit Digests(const grade::PreparedProblem& problem) : problem_(problem) {}

    /// An empty path stands for an empty file.
    const Digest& of(const fs::path& file);

private:
    const grade::PreparedProblem& problem_;
    std::mutex mutex_;
    std::map<std::string, Digest> by_path_;
    std::map<std::string, Digest> by_hash_;
};

}  // namespace judge::verify
