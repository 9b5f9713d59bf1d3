// The file that a batch's results stream to, and that it carries on from.
//
// Lines are only ever appended, so a crash can tear at most the last one. A line that a later one
// replaces stays until `finish` rewrites the file; until then the last line of an id counts.
#pragma once

#include <mutex>

#include "base/files.hpp"
#include "batch/result_index.hpp"

namespace judge::batch {

/// Safe across threads.
class ResultFile {
public:
    /// Throws an InputError if another batch has the file, or it holds something else.
    explicit ResultFile(const fs::path& path);

    /// Says that this batch has a submission of this id. False if it has said so before.
    bool claim(const std::string& id);
    /// The verdict of the id's line, if it has this fingerprint.
    std::optional<Status> find(const std::string& id, const std::string& fingerprint);
    /// `line` has the same id and fingerprint. It is passed over if the file has it already.
    void add(const std::string& id, const std::string& fingerprint, const std::string& line);
    /// The id's verdict, if it has one, will move to the file beside this one and not be lost.
    void withdraw_verdict(const std::string& id);
    /// Leaves one line for each claimed id. Those of other ids move to a file beside this one.
    void finish();

    static fs::path withdrawn_path(const fs::path& path) { return path.string() + ".withdrawn"; }

private:
    void open_and_lock();
    void read_index();
    void copy(ResultIndex::Fate fate, int target);
    void rewrite();

    fs::path path_;
    Fd file_;
    /// Why it was closed. Any thread that meets this may be the one whose error is shown.
    std::string write_failure_;
    /// False for a pipe or a device, which can only be written.
    bool is_regular_ = true;
    std::mutex mutex_;
    ResultIndex index_;
    std::uint64_t size_ = 0;
};

}  // namespace judge::batch
