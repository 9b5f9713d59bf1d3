// Makes inputs that a problem's validators accept, from its tests and its generators.
#pragma once

#include <deque>

#include "exec/runner_proxy.hpp"
#include "prepare/validators.hpp"
#include "verify/strength/input_groups.hpp"
#include "verify/strength/inputs/generator_calls.hpp"

namespace judge::verify {

struct NewInput {
    /// An index into the groups.
    std::size_t group = 0;
    Bytes text;

    std::string key() const { return sha256(text.view()) + std::to_string(group); }
};

/// Safe across threads, except that nothing else may use a group while it is being widened.
class InputMaker {
public:
    /// The problem's tests must be on disk. The numbers in `solvers` are tried as values.
    InputMaker(const grade::PreparedProblem& problem, const std::vector<Source>& solvers,
               grade::Context& context);

    /// Why no new input could be shown to be valid. Empty if one can, and only then may more be
    /// asked.
    std::string obstacle() const;
    const std::vector<InputGroup>& groups() const { return groups_; }
    bool is_valid(const NewInput& input);

    /// The test that `judge run --input` would make of it, if that is graded otherwise than in its
    /// group.
    std::optional<Test> other_test_for(const NewInput& input) const;

    /// Learns how far the group's values may go, and keeps inputs that go that far.
    void widen(std::size_t group, const std::function<bool()>& must_stop);
    /// Those of all groups, smallest first.
    std::vector<NewInput> extremes() const;

    /// Edits a test or a generated input step by step, and shows each valid result to `visit`,
    /// until that gives false. The steps depend only on the first three arguments.
    void walk(std::uint64_t seed, std::uint64_t number, Scale scale,
              const std::function<bool(const NewInput&)>& visit);

    /// `still_fails` is asked only about valid inputs.
    NewInput shrink(const NewInput& input, const std::function<bool(const NewInput&)>& still_fails,
                    std::size_t most_tries, const std::function<bool()>& must_stop);

private:
    struct GroupCorpus {
        std::mutex mutex;
        bool is_read = false;
        /// Absent if every test is too large to edit.
        std::optional<Corpus> corpus;
        std::vector<Bytes> extremes;
    };

    bool accepts(const Test& test) const;
    Bytes input_of(std::size_t test) const;
    bool rejects_other_groups(std::size_t group);
    void merge_unenforced_groups();
    Corpus* corpus_of(std::size_t group);
    std::vector<Bytes> examples_for(std::size_t group);

    const grade::PreparedProblem& problem_;
    /// Cuts short a validator or a generator that an odd input has sent into a long loop.
    exec::RunnerProxy impatient_;
    prepare::Validators validators_;
    GeneratorCalls generators_;
    std::vector<InputGroup> groups_;
    std::deque<GroupCorpus> corpora_;
    std::set<Number> numbers_;
    std::mutex mutex_;
    std::map<std::string, bool> validity_;
};

}  // namespace judge::verify
