// Collects one problem's findings, naming files as the user knows them.
#pragma once

#include "model/problem.hpp"
#include "model/verification.hpp"

namespace judge::verify {

/// What a finding is about. With no file, it points at the problem.
struct Subject {
    std::string name;
    fs::path file;
};

class Findings {
public:
    /// `path` is the problem's folder or archive.
    Findings(fs::path path, std::vector<Finding>& list);
    /// As the user would type it.
    std::string problem_path() const { return as_shown(path_); }
    /// Files in the cache are from now on shown by their place in the archive, if they have one.
    void locate(const Problem& problem, fs::path cache);

    void add(Severity severity, std::string code, const Subject& subject, std::string_view message,
             std::optional<Witness> witness = {});
    void error(std::string code, const Subject& subject, std::string_view message) {
        add(Severity::error, std::move(code), subject, message);
    }
    void warning(std::string code, const Subject& subject, std::string_view message) {
        add(Severity::warning, std::move(code), subject, message);
    }
    /// A fault of the judge or its host, not of the problem.
    void judge_error(const Subject& subject, std::string_view cause);

private:
    fs::path as_shown(const fs::path& file) const;

    fs::path path_;
    fs::path unpacked_;
    fs::path cache_;
    std::vector<Finding>& list_;
};

/// From the working folder if it lies below that, else absolute.
fs::path shown_path(const fs::path& path);

/// What went wrong, which may end in a program's own words, and then what to do about it.
std::string with_remedy(std::string_view cause, std::string_view remedy);

}  // namespace judge::verify
