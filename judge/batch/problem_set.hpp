// The problems of a batch, each prepared once.
#pragma once

#include "batch/entry.hpp"
#include "package/catalogue.hpp"
#include "prepare/prepare.hpp"

namespace judge::batch {

/// What `--problem` names: a path, or else an id.
fs::path locate_only_problem(const std::string& name, const package::Catalogue& catalogue);

class ProblemSet {
public:
    struct Sources {
        const package::Catalogue& catalogue;
        /// The problem of every entry, if the user named one.
        std::string only_problem;
        /// Where a problem that is not in the catalogue may be named by its path from.
        std::optional<fs::path> base;
        /// What no submission may see, besides its problem.
        std::vector<fs::path> hidden;
    };

    /// Throws an InputError if the only problem, or an override, is unusable.
    ProblemSet(Sources sources, const prepare::Overrides& overrides, grade::Context& context);

    /// Uses all the workers, so it must come before any grading. Throws an InputError if the entry
    /// needs the only problem's time limit, and none can be derived.
    void prepare_for(const Entry& entry);
    /// Safe across threads. Throws an InputError if the entry has no usable problem.
    grade::Prepared find(const Entry& entry) const;

private:
    struct Slot {
        /// Enough for an entry that states its time limit.
        grade::Prepared untimed;
        /// Made only when an entry needs it, since deriving a limit is slow and may fail.
        grade::Prepared timed;
        /// Why one of those could not be made.
        std::string error;

        const grade::Prepared& problem_for(const Entry& entry) const {
            return entry.settings.time_limit ? untimed : timed;
        }
    };

    fs::path locate(const std::string& name) const;
    grade::Prepared prepared(Problem problem) const;
    void add_time_limit(Slot& slot) const;

    Sources sources_;
    const prepare::Overrides& overrides_;
    grade::Context& context_;
    Slot only_;
    grade::Prepared for_inline_tests_;
    std::map<fs::path, Slot> by_path_;
};

}  // namespace judge::batch
