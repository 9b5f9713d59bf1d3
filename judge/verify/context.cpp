#include "verify/context.hpp"

#include "sandbox/host/cores.hpp"
#include "sandbox/host/spawn.hpp"

namespace judge::verify {
namespace {

// Any other build of the judge may grade differently, whatever its version says. It goes by its
// contents, since CI installs the same one afresh for every run.
const std::string& judge_and_host() {
    const auto hash_of = [](const fs::path& program) {
        return sha256_of_file(open_path(program, O_RDONLY).get());
    };
    static const std::string key = Key()
                                       .add(hash_of("/proc/self/exe"))
                                       .add(hash_of(sandbox::supervisor_path()))
                                       .add(sandbox::processor_model())
                                       .hex();
    return key;
}

}  // namespace

Key setting_key(const VerifyContext& context, std::string_view purpose) {
    const Limits& limits = context.problem.limits;
    const sandbox::Ready& isolation = context.grading.first_worker().submission_box().isolation();
    Key key;
    key.add(purpose).add(judge_and_host()).add(context.problem.id);
    key.add_numbers(isolation.confinement, isolation.accounting, limits.checker_time.count(),
                    limits.checker_memory_bytes, limits.checker_output_bytes,
                    context.problem.raw_tests);
    return key;
}

Key checking_key(const VerifyContext& context, std::string_view purpose) {
    const grade::ReadyProblem& problem = context.problem;
    const WorkDir& work_dir = problem.work_dir;
    Key key = setting_key(context, purpose);
    key.add_numbers(problem.protocol, problem.points_are_percent, problem.most_passes,
                    problem.case_sensitive, problem.scored, work_dir.writable,
                    work_dir.shown_to_checker, problem.limits.errors_are_output);
    key.add(work_dir.input_file).add(work_dir.output_file);
    key.add(problem.built_interactor ? problem.built_interactor->identity() : "");
    for (std::size_t index = 0; index < problem.checkers.size(); ++index)
        key.add(problem.checkers[index].name).add(problem.built_checkers.at(index).identity());
    return key;
}

}  // namespace judge::verify
