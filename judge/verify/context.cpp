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

Key host_key(const VerifyContext& context, std::string_view purpose) {
    const Limits& limits = context.problem.limits;
    const sandbox::Ready& isolation = context.grading.runner().isolation();
    Key key;
    key.add(purpose).add(judge_and_host()).add(context.problem.id);
    key.add_numbers(isolation.confinement, isolation.accounting, limits.checker_time.count(),
                    limits.checker_memory_bytes, limits.checker_output_bytes,
                    context.problem.raw_tests);
    return key;
}

Key checking_key(const VerifyContext& context, std::string_view purpose) {
    Key key = host_key(context, purpose);
    return key.add(context.problem.fingerprint().of_checking())
        .add(context.problem.programs().identity());
}

}  // namespace judge::verify
