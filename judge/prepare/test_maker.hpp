// Makes one test after another by its recipe, and keeps them in the cache.
#pragma once

#include "prepare/generate.hpp"

namespace judge::prepare {

/// The work on one test, and what came of it.
struct MakingJob {
    Test* test = nullptr;
    /// Of all but the hashes. Empty if the package holds every file.
    Key key;
    std::optional<cache::Entry> entry;
    /// How its files miss their pins.
    std::string input_change;
    std::string answer_change;
    Message failure;

    bool has_to_make() const;
    bool has_saved_copy() const;
    std::string key_with(const std::string& input_hash, const std::string& answer_hash) const;
    std::string pinned_key() const;
    /// The test, with the files that have been made.
    Test completed_test() const;
};

class TestMaker {
public:
    TestMaker(const Problem& problem, const grade::PinnedFiles& files, grade::Context& context,
              const Generation& generation);

    void look_up(MakingJob& job);
    /// Builds what these jobs need, side by side. Before any job starts.
    void build_for(const std::vector<MakingJob*>& jobs);
    /// Safe across threads.
    void complete(MakingJob& job) const;
    /// Drops a change to the answer that is only one of spacing, and that the checker ignores.
    void forgive_spacing(MakingJob& job);

private:
    struct Made;

    std::string hash_of(const Source& program, exec::Role role = exec::Role::tool) const;
    const Source* solver_for(const Test& test) const;
    grade::Prepared prepare_without_checkers() const;
    Key key_for(const Test& test);
    std::string respaced_key(const MakingJob& job) const;
    Made make(MakingJob& job) const;
    Made make_from(const grade::ReadFile& read, MakingJob& job) const;

    const Problem& problem_;
    const grade::PinnedFiles& files_;
    grade::Context& context_;
    const Generation& generation_;
    std::string common_hash_;
    Strings generator_hashes_;
    std::map<const Source*, std::string> solver_hashes_;
    std::map<std::size_t, grade::Runnable> generators_;
    std::map<const Source*, grade::Runnable> solvers_;
    grade::Prepared without_checkers_;
    grade::Prepared with_checkers_;
};

}  // namespace judge::prepare
