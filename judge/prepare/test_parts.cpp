#include "prepare/test_parts.hpp"

#include "base/error.hpp"
#include "check/excerpt.hpp"
#include "grade/execution.hpp"
#include "prepare/jury_program.hpp"
#include "sandbox/client/describe.hpp"

namespace judge::prepare {
namespace {

constexpr std::uint64_t largest_test_bytes = 1024 * mib;

void require_success(const sandbox::Outcome& outcome, const sandbox::RunLimits& limits,
                     const std::string& who) {
    if (outcome.succeeded()) return;
    throw JudgeError(std::string(trim(who + " " + sandbox::describe(outcome, limits) + "\n" +
                                      check::excerpt_ends(outcome.read_errors().view()))));
}

}  // namespace

sandbox::RunLimits making_limits(const Limits& limits) {
    sandbox::RunLimits roomy = check::jury_limits(for_preparing(limits));
    roomy.output_bytes = roomy.file_bytes = largest_test_bytes;
    return roomy;
}

Bytes make_input(const Problem& problem, const Recipe& recipe, const grade::Runnable& generator,
                 grade::Worker& worker) {
    const std::string who = "the generator " + problem.generators.at(*recipe.generator).name;
    const sandbox::Launch launch{recipe.arguments, making_limits(problem.limits)};
    sandbox::Sandbox& box = worker.jury_box();
    box.load(generator.program);
    const int scratch = recipe.written_file.empty() ? -1 : box.scratch();
    const sandbox::Outcome outcome = box.run(launch);
    require_success(outcome, launch.limits, who);
    if (recipe.written_file.empty()) return outcome.read_output();
    // Polygon names the file by its test's number, however the generator pads that.
    for (const std::string zeros : {"", "0", "00"}) {
        const std::string name = zeros + fs::path(recipe.written_file).filename().string();
        if (auto written = sandbox::read_left_file(scratch, name)) return *written;
    }
    throw JudgeError(who + " wrote no file " + recipe.written_file);
}

Bytes make_answer(const grade::ReadyProblem& problem, const Test& test, const Bytes& input,
                  const grade::Runnable& solver, grade::Worker& worker) {
    const sandbox::RunLimits limits = making_limits(problem.limits);
    const grade::Execution execution =
        grade::execute({problem, test, solver, limits, worker},
                       {.input = problem.as_given(input), .arguments = test.checker_arguments});
    if (execution.interactor && execution.interactor->result.status != Status::ac)
        throw JudgeError("the reference solver fails: " + execution.interactor->result.message);
    require_success(execution.outcome, limits, "the reference solver");
    if (!execution.output_missing) return execution.output;
    throw JudgeError("the reference solver wrote no file " + problem.work_dir.output_file);
}

}  // namespace judge::prepare
