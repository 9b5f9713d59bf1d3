// A test's cache key covers its programs, their languages and its pins. Files that miss their pins
// are kept under the hashes that they do have, so a hit needs no hashing and can never hide a
// mismatch.
#include "prepare/test_maker.hpp"

#include "base/error.hpp"
#include "base/log.hpp"
#include "grade/test_files.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/prepare.hpp"
#include "prepare/respacing.hpp"
#include "prepare/test_parts.hpp"
#include "prepare/test_rule.hpp"

namespace judge::prepare {
namespace {

constexpr const char* entry_kind = "test";

std::string describe_change(const std::string& file, const std::string& hash,
                            const std::string& pinned, const Problem& problem,
                            const std::string& remedy) {
    return file + " has the hash " + hash + ", but " + problem.pins_file + " pins " + pinned +
           ". " + remedy;
}

std::string change_in_saved_copy(const fs::path& path, const std::string& pinned,
                                 const Problem& problem) {
    if (path.empty() || pinned.empty() || matches_hash(read_file(path), pinned)) return "";
    return describe_change("the saved copy " + path.string(), sha256(read_text(path).view()),
                           pinned, problem,
                           problem.is_icpc() ? "Restore or delete it, or remove its recipe"
                                             : "Restore it, or pin the new hash");
}

// A rule's generator may write other files than the input.
bool runs_generator(const Test& test) {
    return test.recipe->generator && (test.input.empty() || test.recipe->rule);
}

// BAPCtools gives a solution nothing but the input.
Test as_solved(Test test) {
    if (!test.recipe->rule) return test;
    test.arguments = test.checker_arguments = {};
    test.files.clear();
    return test;
}

}  // namespace

bool MakingJob::has_to_make() const {
    const std::optional<TestRule>& rule = test->recipe->rule;
    return !entry && (test->input.empty() || test->answer.empty() ||
                      (test->output.empty() && rule && rule->makes_output));
}

bool MakingJob::has_saved_copy() const {
    return (!test->input.empty() && !test->recipe->input_sha256.empty()) ||
           (!test->answer.empty() && !test->recipe->answer_sha256.empty());
}

std::string MakingJob::key_with(const std::string& input_hash,
                                const std::string& answer_hash) const {
    return Key(key).add(input_hash).add(answer_hash).hex();
}

std::string MakingJob::pinned_key() const {
    return key_with(test->recipe->input_sha256, test->recipe->answer_sha256);
}

Test MakingJob::completed_test() const {
    Test whole = *test;
    if (!entry) return whole;
    if (whole.input.empty()) whole.input = entry->path / "input";
    if (whole.answer.empty()) whole.answer = entry->path / "answer";
    if (whole.output.empty() && whole.recipe->rule && fs::exists(entry->path / "output"))
        whole.output = entry->path / "output";
    return whole;
}

struct TestMaker::Made : RuleFiles {
    std::string input_hash;
    std::string answer_hash;
    bool misses_a_pin = false;

    bool write_to(int folder) const {
        if (input) write_file_at(folder, "input", input->view());
        if (answer) write_file_at(folder, "answer", answer->view());
        if (output) write_file_at(folder, "output", output->view());
        return true;
    }
};

TestMaker::TestMaker(const Problem& problem, const grade::PinnedFiles& files,
                     grade::Context& context, const Generation& generation)
    : problem_(problem), files_(files), context_(context), generation_(generation) {
    Key common;
    grade::add_files(problem.library, common);
    for (const auto& [language, included] : problem.included)
        grade::add_files(included, common.add(language));
    for (const Source& program : programs_of(problem.task)) common.add(hash_of(program));
    grade::add_build_rules(problem, common);
    if (problem.raw_tests) common.add("raw tests");
    if (problem.warm_start) common.add("warm start");
    for (const auto& [from, to] : problem.substitutes) common.add(from).add(to);
    common_hash_ = common.add_all(settings_of(problem.task)).hex();
    for (const Source& generator : problem.generators)
        generator_hashes_.push_back(hash_of(generator));
}

void TestMaker::look_up(MakingJob& job) {
    if (!job.has_to_make()) return;
    job.key = key_for(as_solved(*job.test));
    if (generation_.fresh) return;
    job.entry = context_.cache().find(entry_kind, job.pinned_key());
    if (!job.entry && problem_.is_icpc() && !job.test->recipe->answer_sha256.empty())
        job.entry = context_.cache().find(entry_kind, respaced_key(job));
}

void TestMaker::build_for(const std::vector<MakingJob*>& jobs) {
    std::vector<std::function<void()>> builds;
    for (const MakingJob* job : jobs) {
        if (!job->has_to_make()) continue;
        const Test& test = *job->test;
        if (runs_generator(test) && generators_.try_emplace(*test.recipe->generator).second) {
            builds.emplace_back([this, index = *test.recipe->generator] {
                generators_.at(index) =
                    build_generator(problem_.generators.at(index), problem_, context_);
            });
        }
        const Source* solver = solver_for(test);
        if (solver == nullptr || !solvers_.try_emplace(solver).second) continue;
        builds.emplace_back([this, solver, is_first = solvers_.size() == 1] {
            if (is_first) without_checkers_ = prepare_without_checkers();
            solvers_.at(solver) = build_solver(*solver, "the reference solver", problem_, context_);
        });
    }
    // The failure that is reported must not depend on which build ends first.
    std::vector<std::exception_ptr> failures(builds.size());
    context_.pool().for_each(builds.size(), [&](std::size_t index) {
        try {
            builds[index]();
        } catch (const std::exception&) {
            failures[index] = std::current_exception();
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

void TestMaker::complete(MakingJob& job) const {
    const Test& test = *job.test;
    job.input_change = change_in_saved_copy(test.input, test.recipe->input_sha256, problem_);
    job.answer_change = change_in_saved_copy(test.answer, test.recipe->answer_sha256, problem_);
    if (!job.has_to_make()) return;

    const cache::Cache& cache = context_.cache();
    Made made;
    if (generation_.fresh) {
        made = make(job);
    } else {
        job.entry = cache.find_or_make(entry_kind, job.pinned_key(), [&](int folder) {
            made = make(job);
            return !made.misses_a_pin && made.write_to(folder);
        });
    }
    if (job.entry) return;
    job.entry = cache.find_or_make(entry_kind, job.key_with(made.input_hash, made.answer_hash),
                                   [&made](int folder) { return made.write_to(folder); });
}

// Other formats' hashes are an oracle for the very bytes.
void TestMaker::forgive_spacing(MakingJob& job) {
    if (job.answer_change.empty() || !job.input_change.empty() || !job.failure.empty() ||
        !problem_.is_icpc() || !programs_of(problem_.task).empty() || problem_.most_passes > 1) {
        return;
    }
    const Test test = job.completed_test();
    if (test.input.empty()) return;
    if (!with_checkers_)
        with_checkers_ = prepare_problem(problem_, context_, {.until = Stage::build_programs});
    const auto is_harmless = [&](const grade::ReadFile& read) {
        return is_harmlessly_respaced(*with_checkers_, test, grade::read_case(problem_, test, read),
                                      context_.runner());
    };
    if (!with_checkers_->faults().empty() || !grade::PinnedFiles().reading(is_harmless)) return;
    job.answer_change.clear();
    if (!job.test->answer.empty()) return;
    log::info(test.name +
              ": its answer is spaced otherwise than the pinned one, which does no harm");
    job.entry = context_.cache().find_or_make(entry_kind, respaced_key(job), [&test](int folder) {
        return Made{{read_file(test.input), read_file(test.answer)}}.write_to(folder);
    });
}

std::string TestMaker::hash_of(const Source& program, exec::Role role) const {
    Key key;
    key.add(language_definition(program, role, context_)).add(program.language);
    grade::add_files(program.files, key.add(program.entry_point));
    return key.hex();
}

// Null if the test needs none.
const Source* TestMaker::solver_for(const Test& test) const {
    if (!test.answer.empty()) return nullptr;
    return test.recipe->rule ? test.recipe->rule->solver.get() : &problem_.answer_maker.value();
}

// The task's own programs may be needed to make an answer, but no checker is.
grade::Prepared TestMaker::prepare_without_checkers() const {
    Problem problem = problem_;
    problem.checkers.clear();
    problem.scorer.reset();
    grade::Prepared prepared =
        prepare_problem(std::move(problem), context_, {.until = Stage::build_programs});
    prepared->require_sound();
    return prepared;
}

Key TestMaker::key_for(const Test& test) {
    const Recipe& recipe = *test.recipe;
    Key key;
    key.add(common_hash_).add(test.answer.empty() ? "with an answer" : "");
    if (const Source* solver = solver_for(test)) {
        std::string& hash = solver_hashes_[solver];
        if (hash.empty()) hash = hash_of(*solver, exec::Role::submission);
        key.add(hash);
    }
    key.add_all(test.arguments).add_all(test.checker_arguments);
    for (const auto& [name, path] : test.files) key.add(name).add(files_.hash_of(path));
    if (recipe.rule) add_rule(*recipe.rule, recipe.arguments, key);
    if (!test.input.empty()) key.add(files_.hash_of(test.input));
    if (!runs_generator(test)) return key;
    key.add(generator_hashes_.at(*recipe.generator)).add(recipe.written_file);
    return key.add(recipe.header).add(recipe.footer).add_all(recipe.arguments);
}

// Another checker might heed the spacing.
std::string TestMaker::respaced_key(const MakingJob& job) const {
    Key key;
    key.add(job.pinned_key()).add(job.test->recipe->answer_tokens_sha256).add(job.test->checker);
    for (const Source& checker : problem_.checkers) key.add(hash_of(checker));
    return key.add_numbers(problem_.protocol, problem_.case_sensitive, problem_.scored).hex();
}

TestMaker::Made TestMaker::make(MakingJob& job) const {
    // A text from the package is only written out.
    if (runs_generator(*job.test) || solver_for(*job.test) != nullptr)
        log::info("generating " + job.test->name);
    return files_.reading([&](const grade::ReadFile& read) { return make_from(read, job); });
}

TestMaker::Made TestMaker::make_from(const grade::ReadFile& read, MakingJob& job) const {
    const Test& test = *job.test;
    const Recipe& recipe = *test.recipe;
    const grade::Runnable* generator =
        runs_generator(test) ? &generators_.at(*recipe.generator) : nullptr;
    check::Case data = grade::read_case(problem_, test, read);
    data.answer = {};
    Made made;
    const auto hash_and_compare = [&](const std::string& part, const Bytes& contents,
                                      const std::string& pinned, std::string& change) {
        std::string hash = sha256(contents.view());
        if (pinned.empty() || hash == pinned) return hash;
        made.misses_a_pin = true;
        change =
            describe_change("the generated " + part, hash, pinned, problem_, problem_.pins_remedy);
        return hash;
    };
    if (recipe.rule) {
        made = {follow_rule(problem_, recipe, generator, context_.runner())};
    } else if (generator != nullptr) {
        made.input = make_input(problem_, recipe, *generator, context_.runner());
    }
    if (test.input.empty()) {
        made.input_hash =
            hash_and_compare("input", made.input.value(), recipe.input_sha256, job.input_change);
        data.input = problem_.as_given(*made.input);
    }
    if (generation_.on_input) generation_.on_input(test, data);
    if (!test.answer.empty()) return made;
    if (!made.answer) {
        if (recipe.rule) data.files.clear();
        made.answer = make_answer(*without_checkers_, as_solved(test), data,
                                  solvers_.at(solver_for(test)), context_);
    }
    made.answer_hash =
        hash_and_compare("answer", *made.answer, recipe.answer_sha256, job.answer_change);
    return made;
}

}  // namespace judge::prepare
