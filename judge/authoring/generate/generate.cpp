#include "authoring/generate/generate.hpp"

#include <algorithm>

#include "authoring/generate/stale_answers.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "base/saving.hpp"
#include "package/icpc/lock_file.hpp"
#include "package/sources.hpp"
#include "prepare/generate.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/reference.hpp"
#include "prepare/respacing.hpp"

namespace judge::authoring {
namespace {

using package::Pins;
using State = GeneratedTest::State;

// A file in the cache, and where in the package it is to go.
struct FileCopy {
    fs::path from;
    fs::path to;
};

void require_writable(const Problem& problem) {
    if (problem.archived) {
        throw InputError(problem.id, "is an archive, which cannot be written to",
                         "Unpack it, and name the folder");
    }
    if (problem.is_olympiad()) {
        throw InputError(problem.folder.string(),
                         "is an olympiad task, which has no place for pinned hashes",
                         "Any command makes its missing tests, in the cache");
    }
    if (problem.format == Format::library_checker) {
        throw InputError(problem.folder.string(),
                         "is a Library Checker problem, whose hash.json the judge only reads",
                         "Any command makes its tests; pin new ones with generate.py --dev");
    }
    if (problem.format == Format::polygon) {
        throw InputError(problem.folder.string(),
                         "is a Polygon package, which has no place for pinned hashes",
                         "Any command makes its missing tests; 'judge export' writes them out");
    }
}

Test without_results(Test test) {
    if (test.recipe->rule) return test;
    test.recipe->input_sha256 = test.recipe->answer_sha256 = "";
    if (test.recipe->generator) test.input = "";
    test.answer = "";
    return test;
}

Pins hashes_of(const Test& made) {
    const Bytes answer = read_file(made.answer);
    return {sha256(read_file(made.input).view()), sha256(answer.view()),
            prepare::hash_of_tokens(answer.view())};
}

State state_of(const Test& before, const Pins& now) {
    if (before.recipe->rule) return State::made;
    if (!before.recipe->generator) return before.answer.empty() ? State::answered : State::renewed;
    const Recipe& old = *before.recipe;
    if (old.input_sha256 == now.input_sha256 && old.answer_sha256 == now.answer_sha256)
        return State::unchanged;
    const bool differs = (!old.input_sha256.empty() && old.input_sha256 != now.input_sha256) ||
                         (!old.answer_sha256.empty() && old.answer_sha256 != now.answer_sha256);
    return differs ? State::changed : State::pinned;
}

class PackageUpdate {
public:
    PackageUpdate(Problem problem, Strings handwritten, bool save, grade::Context& context)
        : problem_(std::move(problem)),
          before_(problem_.tests),
          handwritten_(std::move(handwritten)),
          layout_(problem_),
          save_(save),
          context_(context) {}

    Generated run() {
        make_all();
        Generated result{.problem = problem_.id};
        for (std::size_t index = 0; index < before_.size(); ++index)
            result.tests.push_back(plan(before_[index], problem_.tests[index]));
        require_repeatable();

        for (const Test& test : before_) {
            if (!has(handwritten_, test.name)) continue;
            result.written.push_back(save_without_replacing(test.answer.string() + ".old",
                                                            read_file(test.answer).view()));
        }
        // The pins go last: if we are cut short, the next run knows these copies by their contents.
        for (const FileCopy& copy : copies_) {
            save_file(copy.to, read_file(copy.from).view());
            result.written.push_back(copy.to);
        }
        remember_answers(answered_, problem_, context_.cache());
        if (package::find_recipe_file(layout_)) save_pins(result.written);
        return result;
    }

private:
    // A package whose judge.yaml pins every test is in order without a lock file.
    void save_pins(Strings& written) const {
        const fs::path file = package::lock_file_of(layout_);
        if (!pins_have_changed_ && (!fs::exists(file) || package::read_lock_file(file) == pins_))
            return;
        save_file(fs::weakly_canonical(file), package::lock_file_text(pins_));
        written.push_back(file);
    }

    void make_all() {
        problem_.answer_maker = prepare::find_reference_solver(problem_, "", context_);
        const auto unanswered =
            std::ranges::find_if(before_, [](const Test& test) { return !test.recipe->rule; });
        if (!problem_.answer_maker && unanswered != before_.end()) {
            throw InputError(unanswered->input.string(),
                             "has no answer, and the problem has no accepted solver that runs here",
                             "Add one to submissions/accepted");
        }
        const prepare::Validators validators(problem_, context_);
        prepare::require_sound(validators);
        prepare::warn_if_unvalidated(problem_);
        const auto validate = [&](const Test& test, const check::Case& data) {
            if (const auto rejection = validators.validate(test, data))
                throw JudgeError("the input is invalid: " + describe(*rejection));
        };
        for (Test& test : problem_.tests) test = without_results(test);
        prepare::generate_tests(problem_, context_, {.fresh = true, .on_input = validate});
    }

    GeneratedTest plan(const Test& before, const Test& made) {
        const Pins now = hashes_of(made);
        const State state = state_of(before, now);
        if (state == State::answered || state == State::renewed) {
            copies_.push_back({made.answer, state == State::answered
                                                ? fs::path(made.input).replace_extension(".ans")
                                                : before.answer});
            answered_.push_back(made);
        } else if (state != State::made) {
            pins_[before.name] = now;
            plan_copy(before.input, before.recipe->input_sha256,
                      {made.input, layout_.place_of_test(before.name + ".in")});
            plan_copy(before.answer, before.recipe->answer_sha256,
                      {made.answer, layout_.place_of_test(before.name + ".ans")});
            pins_have_changed_ |= state != State::unchanged;
            const bool has_saved_copies =
                save_ || (!before.input.empty() && !before.answer.empty());
            if (state != State::unchanged && !has_saved_copies)
                unproven_.push_back(without_results(before));
        }
        return {before.name,
                state,
                now.input_sha256,
                now.answer_sha256,
                fs::file_size(made.input),
                fs::file_size(made.answer)};
    }

    // A saved copy that is neither the old result nor the new one is somebody's own work.
    void plan_copy(const fs::path& saved, const std::string& old_pin, const FileCopy& copy) {
        if (saved.empty()) {
            if (save_) copies_.push_back(copy);
            return;
        }
        const Bytes contents = read_file(saved);
        if (prepare::matches_hash(contents, sha256(read_file(copy.from).view()))) return;
        if (prepare::matches_hash(contents, old_pin)) return copies_.push_back({copy.from, saved});
        throw InputError(saved.string(), "is not what its recipe gives, nor what was pinned",
                         "Delete it to have it generated, or remove its recipe to keep it");
    }

    // A pin that the programs cannot hit again would make the problem JE on every other host.
    void require_repeatable() {
        if (unproven_.empty()) return;
        log::info("making the tests with new hashes again, to see that they come out the same");
        problem_.tests = unproven_;
        prepare::generate_tests(problem_, context_, {.fresh = true});
        for (const Test& test : problem_.tests) {
            const Pins again = hashes_of(test);
            if (again == pins_.at(test.name)) continue;
            const bool same_input = again.input_sha256 == pins_.at(test.name).input_sha256;
            throw JudgeError(test.name + ": " +
                             (same_input ? "the reference solver" : "the generator") +
                             " gives other bytes each time, so the test cannot be pinned. Give it "
                             "a fixed seed, or keep the files with --save");
        }
    }

    Problem problem_;
    /// The tests as the package had them.
    std::vector<Test> before_;
    /// Those whose stale answers may be somebody's own work, and so are kept beside the new ones.
    Strings handwritten_;
    package::IcpcLayout layout_;
    bool save_;
    grade::Context& context_;
    package::Lock pins_;
    bool pins_have_changed_ = false;
    std::vector<FileCopy> copies_;
    std::vector<Test> unproven_;
    std::vector<Test> answered_;
};

}  // namespace

Generated generate(Problem problem, bool save, grade::Context& context) {
    require_writable(problem);
    if (save && !problem.generators_yaml.empty()) {
        throw InputError(
            "--save", "cannot write the tests of " + problem.generators_yaml.string(),
            "Leave it out: every command makes them. 'bt generate' writes them to data/");
    }
    const std::vector<Staleness> staleness = find_stale_answers(problem, context);
    Strings handwritten;
    for (std::size_t index = 0; index < staleness.size(); ++index) {
        Test& test = problem.tests[index];
        if (staleness[index] != Staleness::none) test.recipe.emplace();
        if (staleness[index] == Staleness::contradicted) handwritten.push_back(test.name);
    }
    std::erase_if(problem.tests, [](const Test& test) {
        return !test.recipe || (test.is_repeat && !test.recipe->rule);
    });
    if (problem.tests.empty()) {
        throw InputError(problem.folder.string(), "has nothing to generate",
                         "List tests in generators/judge.yaml, or add a NAME.in with no NAME.ans");
    }
    return PackageUpdate(std::move(problem), std::move(handwritten), save, context).run();
}

}  // namespace judge::authoring
