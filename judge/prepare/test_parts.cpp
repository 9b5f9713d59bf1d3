#include "prepare/test_parts.hpp"

#include "base/error.hpp"
#include "check/excerpt.hpp"
#include "exec/describe.hpp"
#include "grade/tasks/task.hpp"
#include "prepare/jury_program.hpp"

namespace judge::prepare {
namespace {

constexpr std::uint64_t largest_test_bytes = 1024 * mib;

}  // namespace

void require_success(const exec::Outcome& outcome, const exec::RunLimits& limits,
                     const std::string& who) {
    if (outcome.succeeded()) return;
    throw JudgeError(joined(for_anyone(who + " " + exec::describe(outcome, limits)), "\n",
                            for_jury(std::string(trim(check::excerpt_errors(outcome))))));
}

exec::RunLimits making_limits(const Limits& limits) {
    exec::RunLimits roomy = check::jury_limits(for_preparing(limits));
    roomy.output_bytes = roomy.file_bytes = largest_test_bytes;
    return roomy;
}

Bytes make_input(const Problem& problem, const Recipe& recipe, const grade::Runnable& generator,
                 exec::Runner& runner) {
    const std::string who = "the generator " + problem.generators.at(*recipe.generator).name;
    const exec::RunLimits limits = making_limits(problem.limits);
    exec::Command command{.program = generator.program,
                          .arguments = recipe.arguments,
                          .limits = limits,
                          .keep_scratch = !recipe.written_file.empty()};
    // These formats run a generator among its own files.
    if (generator.has_companions && problem.is_olympiad()) command.work_dir = {generator.files};
    const exec::Outcome outcome = runner.run(std::move(command));
    require_success(outcome, limits, who);
    if (!recipe.header.empty() || !recipe.footer.empty())
        return Bytes(recipe.header + std::string(outcome.read_output().view()) + recipe.footer);
    if (recipe.written_file.empty()) return outcome.read_output();
    // Polygon names the file by its test's number, however the generator pads that.
    for (const std::string zeros : {"", "0", "00"}) {
        const std::string name = zeros + fs::path(recipe.written_file).filename().string();
        if (auto written = outcome.read_file(name)) return *written;
    }
    throw JudgeError(for_anyone(who + " wrote no file " + recipe.written_file));
}

Bytes make_answer(const grade::PreparedProblem& problem, const Test& test, const check::Case& data,
                  const grade::Runnable& solver, grade::Context& context) {
    const exec::RunLimits limits = making_limits(problem.limits);
    const grade::Execution execution =
        grade::execute({problem, test, solver, limits, context}, data);
    if (execution.judgement && execution.judgement->result.status != Status::ac) {
        throw JudgeError(for_anyone("the reference solver fails") +
                         for_jury(": " + execution.judgement->result.message.jury));
    }
    require_success(execution.outcome, limits, "the reference solver");
    if (execution.missing_file.empty()) return execution.output;
    throw JudgeError(for_anyone("the reference solver wrote no file " + execution.missing_file));
}

}  // namespace judge::prepare
