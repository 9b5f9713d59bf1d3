// The submissions that a layout has found, and what became of every other file.
#pragma once

#include "batch/downloads.hpp"
#include "batch/entry.hpp"
#include "batch/programs.hpp"

namespace judge::batch {

/// Who handed something in.
struct Author {
    std::string name;
    Tags tags;
};

struct Placed {
    std::string id;
    Author author;
    std::string problem;
    std::string error;
    Program program;
};

class PlacedEntries final : public Entries {
public:
    /// What is placed points into `root`, so it is kept here.
    explicit PlacedEntries(SubmissionFile root) : root_(std::move(root)) {}
    SubmissionFile& root() { return root_; }

    void add(Placed placed);
    /// For a file that is no program. It gets an error only if it is all that its author handed in,
    /// for a problem or at all.
    void add_stray(Placed stray) { strays_.push_back(std::move(stray)); }
    /// The author gets this error if they get no other line.
    void expect(Placed fallback) { expected_.push_back(std::move(fallback)); }
    void skip(const std::string& id, const std::string& reason);
    void warn(const std::string& warning);
    /// To be called once, after all the above.
    void finish();

    std::optional<Entry> next() override;
    void rewind() override { next_ = 0; }
    Strings skipped() const override { return skipped_; }
    Strings warnings() const override { return warnings_; }

private:
    void report_strays();
    void report_rivals();
    void report_left_out(const SubmissionFile& folder, const std::string& prefix);

    SubmissionFile root_;
    std::vector<Placed> placed_;
    std::vector<Placed> strays_;
    std::vector<Placed> expected_;
    Strings skipped_;
    Strings warnings_;
    std::size_t next_ = 0;
};

/// Such as a `.rar`, which is not opened.
bool is_foreign_archive(const SubmissionFile& file);

}  // namespace judge::batch
