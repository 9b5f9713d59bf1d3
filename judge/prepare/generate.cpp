// A test's cache key covers its programs, their languages and its pins. Files that miss their pins
// are kept under the hashes that they do have, so a hit needs no hashing and can never hide a
// mismatch.
#include "prepare/generate.hpp"

#include <utility>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "grade/test_files.hpp"
#include "prepare/jury_program.hpp"
#include "prepare/prepare.hpp"
#include "prepare/test_parts.hpp"

namespace judge::prepare {
namespace {

constexpr const char* entry_kind = "test";

// The work on one test, and what came of it.
struct Job {
    Test* test = nullptr;
    /// Of all but the hashes. Empty if the package holds both files.
    Key key;
    std::optional<cache::Entry> entry;
    Strings changes;
    Message failure;

    bool has_to_make() const { return !entry && (test->input.empty() || test->answer.empty()); }
    bool has_saved_copy() const {
        return (!test->input.empty() && !test->recipe->input_sha256.empty()) ||
               (!test->answer.empty() && !test->recipe->answer_sha256.empty());
    }
    std::string key_with(const std::string& input_hash, const std::string& answer_hash) const {
        return Key(key).add(input_hash).add(answer_hash).hex();
    }
    std::string pinned_key() const {
        return key_with(test->recipe->input_sha256, test->recipe->answer_sha256);
    }
};

struct Made {
    Bytes input;
    Bytes answer;
    std::string input_hash;
    std::string answer_hash;
    bool misses_a_pin = false;
};

std::string describe_change(const std::string& file, const std::string& hash,
                            const std::string& pinned, const Problem& problem,
                            const std::string& remedy) {
    return file + " has the hash " + hash + ", but " + problem.pins_file + " pins " + pinned +
           ". " + remedy;
}

void check_saved_copy(const fs::path& path, const std::string& pinned, const Problem& problem,
                      Job& job) {
    if (path.empty() || pinned.empty() || matches_hash(read_file(path), pinned)) return;
    job.changes.push_back(describe_change("the saved copy " + path.string(),
                                          sha256(read_text(path).view()), pinned, problem,
                                          "Restore or delete it, or remove its recipe"));
}

class TestMaker {
public:
    TestMaker(const Problem& problem, const grade::PinnedFiles& files, grade::Context& context,
              const Generation& generation)
        : problem_(problem), files_(files), context_(context), generation_(generation) {
        Key common;
        grade::add_files(problem.library, common);
        for (const auto& [language, included] : problem.included)
            grade::add_files(included, common.add(language));
        if (problem.answer_maker)
            common.add(hash_of(*problem.answer_maker, exec::Role::submission));
        for (const Source& program : programs_of(problem.task)) common.add(hash_of(program));
        grade::add_build_rules(problem, common);
        if (problem.raw_tests) common.add("raw tests");
        for (const auto& [from, to] : problem.substitutes) common.add(from).add(to);
        common_hash_ = common.add_all(settings_of(problem.task)).hex();
        for (const Source& generator : problem.generators)
            generator_hashes_.push_back(hash_of(generator));
    }

    void look_up(Job& job) const {
        if (!job.has_to_make()) return;
        job.key = key_for(*job.test);
        if (!generation_.fresh) job.entry = context_.cache().find(entry_kind, job.pinned_key());
    }

    /// Builds what these jobs need, side by side. Before any job starts.
    void build_for(const std::vector<Job*>& jobs) {
        std::vector<std::function<void()>> builds;
        bool needs_solver = false;
        for (const Job* job : jobs) {
            if (!job->has_to_make()) continue;
            const Test& test = *job->test;
            if (test.input.empty() && generators_.try_emplace(*test.recipe->generator).second) {
                builds.emplace_back([this, index = *test.recipe->generator] {
                    generators_.at(index) =
                        build_generator(problem_.generators.at(index), problem_, context_);
                });
            }
            if (!test.answer.empty() || std::exchange(needs_solver, true)) continue;
            builds.emplace_back([this] {
                without_checkers_ = prepare_without_checkers();
                solver_ = build_solver(problem_.answer_maker.value(), "the reference solver",
                                       problem_, context_);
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

    void complete(Job& job) const {
        check_saved_copy(job.test->input, job.test->recipe->input_sha256, problem_, job);
        check_saved_copy(job.test->answer, job.test->recipe->answer_sha256, problem_, job);
        if (!job.has_to_make()) return;

        const cache::Cache& cache = context_.cache();
        Made made;
        const auto keep = [&](int folder) {
            if (job.test->input.empty()) write_file_at(folder, "input", made.input.view());
            if (job.test->answer.empty()) write_file_at(folder, "answer", made.answer.view());
            return true;
        };
        if (generation_.fresh) {
            made = make(job);
        } else {
            job.entry = cache.find_or_make(entry_kind, job.pinned_key(), [&](int folder) {
                made = make(job);
                return !made.misses_a_pin && keep(folder);
            });
        }
        if (job.entry) return;
        job.entry =
            cache.find_or_make(entry_kind, job.key_with(made.input_hash, made.answer_hash), keep);
    }

private:
    std::string hash_of(const Source& program, exec::Role role = exec::Role::tool) const {
        Key key;
        key.add(language_definition(program, role, context_)).add(program.language);
        grade::add_files(program.files, key.add(program.entry_point));
        return key.hex();
    }

    // The task's own programs may be needed to make an answer, but no checker is.
    grade::Prepared prepare_without_checkers() const {
        Problem problem = problem_;
        problem.checkers.clear();
        problem.scorer.reset();
        grade::Prepared prepared =
            prepare_problem(std::move(problem), context_, {.until = Stage::build_programs});
        prepared->require_sound();
        return prepared;
    }

    Key key_for(const Test& test) const {
        const Recipe& recipe = *test.recipe;
        Key key;
        key.add(common_hash_).add(test.answer.empty() ? "with an answer" : "");
        key.add_all(test.arguments).add_all(test.checker_arguments);
        for (const auto& [name, path] : test.files) key.add(name).add(files_.hash_of(path));
        if (!test.input.empty()) return key.add(files_.hash_of(test.input));
        key.add(generator_hashes_.at(*recipe.generator)).add(recipe.written_file);
        return key.add(recipe.header).add(recipe.footer).add_all(recipe.arguments);
    }

    Made make(Job& job) const {
        log::info("generating " + job.test->name);
        return files_.reading([&](const grade::ReadFile& read) { return make_from(read, job); });
    }

    Made make_from(const grade::ReadFile& read, Job& job) const {
        const Test& test = *job.test;
        const Recipe& recipe = *test.recipe;
        check::Case data = grade::read_case(problem_, test, read);
        data.answer = {};
        Made made;
        const auto hash_and_compare = [&](const std::string& part, const Bytes& contents,
                                          const std::string& pinned) {
            std::string hash = sha256(contents.view());
            if (pinned.empty() || hash == pinned) return hash;
            made.misses_a_pin = true;
            job.changes.push_back(describe_change("the generated " + part, hash, pinned, problem_,
                                                  problem_.pins_remedy));
            return hash;
        };
        if (test.input.empty()) {
            made.input =
                make_input(problem_, recipe, generators_.at(*recipe.generator), context_.runner());
            made.input_hash = hash_and_compare("input", made.input, recipe.input_sha256);
            data.input = problem_.as_given(made.input);
        }
        if (generation_.on_input) generation_.on_input(test, data);
        if (!test.answer.empty()) return made;
        made.answer = make_answer(*without_checkers_, test, data, *solver_, context_);
        made.answer_hash = hash_and_compare("answer", made.answer, recipe.answer_sha256);
        return made;
    }

    const Problem& problem_;
    const grade::PinnedFiles& files_;
    grade::Context& context_;
    const Generation& generation_;
    std::string common_hash_;
    Strings generator_hashes_;
    std::map<std::size_t, grade::Runnable> generators_;
    std::optional<grade::Runnable> solver_;
    grade::Prepared without_checkers_;
};

void complete_all(std::vector<Job>& jobs, TestMaker& maker, grade::Context& context) {
    std::vector<Job*> open;
    for (Job& job : jobs) {
        maker.look_up(job);
        if (job.has_to_make() || job.has_saved_copy()) open.push_back(&job);
    }
    maker.build_for(open);
    // Every job before a failed one has been started, so the first failure is the same for any -j.
    struct Failed {};
    try {
        context.pool().for_each(open.size(), [&](std::size_t index) {
            try {
                maker.complete(*open[index]);
            } catch (const JudgeError& error) {
                open[index]->failure = error.message();
                throw Failed();
            }
        });
    } catch (const Failed&) {
        return;
    }
}

}  // namespace

bool matches_hash(const Bytes& saved, const std::string& hash) {
    return sha256(saved.view()) == hash || sha256(clean_text(saved).view()) == hash;
}

void generate_tests(Problem& problem, grade::Context& context, const Generation& generation,
                    const grade::PinnedFiles& files) {
    std::vector<Job> jobs;
    for (Test& test : problem.tests) {
        if (test.recipe) jobs.push_back({&test});
    }
    if (jobs.empty()) return;
    TestMaker maker(problem, files, context, generation);
    complete_all(jobs, maker, context);

    for (const Job& job : jobs) {
        Test& test = *job.test;
        for (const std::string& change : job.changes) {
            if (!generation.on_changed) {
                // A short answer can be found from its hash.
                throw JudgeError(for_anyone(test.name + ": ") +
                                 for_jury_or(change, "it does not match its pinned hash"));
            }
            generation.on_changed(test, change);
        }
        if (!job.failure.empty()) throw JudgeError(for_anyone(test.name + ": ") + job.failure);
        if (!job.entry) continue;
        if (test.input.empty()) test.input = job.entry->path / "input";
        if (test.answer.empty()) test.answer = job.entry->path / "answer";
        problem.held.push_back(job.entry->hold);
    }
}

}  // namespace judge::prepare
