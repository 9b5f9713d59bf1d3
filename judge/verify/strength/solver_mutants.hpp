// The mutants of one accepted solver: how they are built, and what has become of each.
#pragma once

#include "verify/strength/context.hpp"
#include "verify/strength/mutation/mutants.hpp"

namespace judge::verify {

/// In the order in which a mutant goes through them. One that does not compile is `invalid`.
enum class Fate { untried, screened, survived, killed, proven, invalid };

/// Mutants that are run at once, as one program with all their changes. Most survivors never fail,
/// and one run clears them all.
struct Pack {
    std::vector<std::size_t> members;
    grade::Runnable program;
};

using Fails = std::function<bool(const grade::Runnable&)>;

/// Safe across threads.
class SolverMutants {
public:
    /// It has none if the solver is not in C, C++ or Python.
    SolverMutants(const AcceptedSolver& solver, StrengthContext& context);

    const AcceptedSolver& solver() const { return solver_; }
    std::size_t size() const { return mutants_.size(); }
    bool is_supported() const { return dialect_.has_value(); }
    /// Whether running it takes a compilation of its own.
    bool is_costly(std::size_t mutant);

    Fate fate_of(std::size_t mutant) const;
    /// A mutant's fate only moves on.
    void set_fate(std::size_t mutant, Fate fate);
    std::vector<std::size_t> with_fate(std::initializer_list<Fate> fates) const;

    Source source_of(const std::vector<std::size_t>& mutants) const;
    LineChange change_of(std::size_t mutant) const;

    /// Builds the schema, if that has not been done.
    void prepare() { schema(); }
    /// Just as a contestant's source would be built. It may have failed to compile.
    grade::Runnable build_alone(std::size_t mutant) const;
    /// The quickest way to run these, which `packs_of` must have put together. It may have failed.
    grade::Runnable program_for(const std::vector<std::size_t>& mutants);
    /// The members of the packs that `packs_of` would build.
    std::vector<std::vector<std::size_t>> partition(const std::vector<std::size_t>& mutants);
    std::vector<Pack> packs_of(const std::vector<std::size_t>& mutants);
    /// By bisection. Members that fail only together are not packed together again.
    std::vector<std::size_t> failing_members(const Pack& pack, const Fails& fails);
    /// Grows whenever `packs_of` would give other packs for the same mutants.
    std::size_t splits() const;

private:
    struct Schema {
        grade::Runnable program;
        std::set<std::size_t> held;
    };

    const Schema& schema();
    Schema build_schema() const;
    Source with_text(std::string text) const;

    const AcceptedSolver& solver_;
    StrengthContext& context_;
    std::optional<Dialect> dialect_;
    /// The file that is changed.
    std::size_t file_ = 0;
    std::string_view text_;
    std::vector<Mutant> mutants_;
    Lazy<Schema> schema_;

    mutable std::mutex mutex_;
    std::vector<Fate> fates_;
    /// Only mutants of one family are packed together.
    std::vector<std::size_t> families_;
    std::size_t splits_ = 0;
};

}  // namespace judge::verify
