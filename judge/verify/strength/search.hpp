// Tries new valid inputs on the surviving mutants, the accepted solvers and the unreached bounds.
#pragma once

#include "verify/strength/bounds.hpp"
#include "verify/strength/proofs.hpp"

namespace judge::verify {

class WitnessSearch {
public:
    WitnessSearch(StrengthContext& context, MutantTesting& testing, BoundsCheck& bounds,
                  Answers& answers, Proofs& proofs, std::uint64_t seed);

    void prepare(Preparations& work);
    /// Ends when its share of the time is up, or gives true once it has long found nothing. It
    /// starts over with any mutants that have come since it last ran.
    bool run(double share);
    /// Whether it has tried any input, or found that there is none.
    bool has_started() const { return !ever_explored_.empty() || !was_cut_short_; }
    void report(Measurement& measurement) const;

private:
    using Packs = std::shared_ptr<const std::vector<Pack>>;

    /// A solver's part in the search.
    struct Target {
        SolverMutants* mutants = nullptr;
        /// Those to look for. One is taken out while it is being proved.
        std::set<std::size_t> sought;
        /// How often each one's failure did not hold up.
        std::map<std::size_t, int> false_alarms;
        /// Null if they have to be made again.
        Packs packs;
        std::size_t splits = 0;
        Duration time{};
    };

    bool take_turn();
    void explore(const NewInput& input, bool by_everyone);
    void reach_bounds(const NewInput& input, bool is_extreme);
    void try_on(Target& target, const NewInput& input, const Answered& answer,
                const AcceptedSolver& answerer);
    Packs packs_of(Target& target);
    void prove(Target& target, std::size_t mutant, const NewInput& input);
    bool has_stalled() const;

    StrengthContext& context_;
    BoundsCheck& bounds_;
    Answers& answers_;
    Proofs& proofs_;
    std::uint64_t seed_;
    const AcceptedSolver* quickest_ = nullptr;
    /// By group.
    std::vector<char> is_widened_;

    mutable std::mutex mutex_;
    std::vector<Target> targets_;
    std::deque<NewInput> extremes_;
    /// By hash and group: those of this run, and those of all.
    std::set<std::string> explored_;
    std::set<std::string> ever_explored_;
    /// By scale.
    std::array<std::uint64_t, 2> walks_{};
    std::array<Duration, 2> times_{};
    std::uint64_t last_find_ = 0;
    bool was_cut_short_ = true;
};

}  // namespace judge::verify
