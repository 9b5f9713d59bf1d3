#include "prepare/generate.hpp"

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "prepare/test_maker.hpp"

namespace judge::prepare {
namespace {

void complete_all(std::vector<MakingJob>& jobs, TestMaker& maker, grade::Context& context) {
    std::vector<MakingJob*> open;
    for (MakingJob& job : jobs) {
        maker.look_up(job);
        if (job.has_to_make() || job.has_saved_copy()) open.push_back(&job);
    }
    maker.build_for(open);
    // Every job before a failed one has been started, so the first failure is the same for any -j.
    struct Failed {};
    Progress::Stage stage(context.progress(), "generating tests", open.size());
    try {
        context.pool().for_each(open.size(), [&](std::size_t index) {
            try {
                maker.complete(*open[index]);
                stage.step();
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
    std::vector<MakingJob> jobs;
    SelfTests& cases = problem.self_tests;
    for (auto* tests :
         {&problem.tests, &cases.invalid_inputs, &cases.valid_outputs, &cases.invalid_outputs}) {
        for (Test& test : *tests) {
            if (test.recipe) jobs.push_back({&test});
        }
    }
    if (jobs.empty()) return;
    TestMaker maker(problem, files, context, generation);
    complete_all(jobs, maker, context);

    for (MakingJob& job : jobs) {
        Test& test = *job.test;
        maker.forgive_spacing(job);
        for (const std::string& change : {job.input_change, job.answer_change}) {
            if (change.empty()) continue;
            if (!generation.on_changed) {
                // A short answer can be found from its hash.
                throw JudgeError(for_anyone(test.name + ": ") +
                                 for_jury_or(change, "it does not match its pinned hash"));
            }
            generation.on_changed(test, change);
        }
        if (!job.failure.empty()) throw JudgeError(for_anyone(test.name + ": ") + job.failure);
        if (!job.entry) continue;
        test = job.completed_test();
        problem.held.push_back(job.entry->hold);
    }
}

}  // namespace judge::prepare
