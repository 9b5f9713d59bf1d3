#include "toolchain/compile/compile_run.hpp"

#include <sys/statvfs.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "exec/describe.hpp"
#include "sandbox/scratch.hpp"

namespace judge::toolchain {
namespace {

constexpr std::uint64_t most_diagnostics_bytes = 4 * mib;
constexpr std::uint64_t most_file_bytes = 512 * mib;
constexpr std::size_t shown_diagnostics_bytes = 16 * kib;

// A compiler that failed for want of room says nothing about the source.
void rule_out_full_disk(const std::string& output, int scratch) {
    struct statvfs disk{};
    checked(::fstatvfs(scratch, &disk), "measure the disk");
    const bool says_full = output.find("No space left on device") != std::string::npos;
    if (says_full && disk.f_bavail * disk.f_frsize < most_file_bytes) {
        throw JudgeError(for_anyone("the disk is full; free some room for the cache"));
    }
}

}  // namespace

Compilation run_compiler(const exec::Program& compiler, const std::vector<SourceFile>& files,
                         const Limits& limits, exec::Role role, exec::Runner& runner) {
    const exec::RunLimits run_limits{.cpu_time = limits.compile_time,
                                     .wall_time = wall_time_for(limits.compile_time),
                                     .memory_bytes = limits.compile_memory_bytes,
                                     .output_bytes = most_diagnostics_bytes,
                                     .file_bytes = most_file_bytes,
                                     .tasks = 4 * most_tasks};
    exec::Command command{
        .program = compiler, .sandbox_of = role, .limits = run_limits, .keep_scratch = true};
    for (const SourceFile& file : files) command.scratch_files[file.name] = file.contents;
    exec::Outcome outcome = runner.run(std::move(command));

    const std::string output = shorten(outcome.read_output().view(), shown_diagnostics_bytes) +
                               shorten(outcome.read_errors().view(), shown_diagnostics_bytes);
    Compilation compilation{.result = {.ok = outcome.succeeded(), .output = escape_text(output)}};
    if (outcome.succeeded()) {
        compilation.scratch = outcome.scratch;
        return compilation;
    }

    rule_out_full_disk(output, outcome.scratch->get());
    if (outcome.starved()) {
        throw JudgeError(for_anyone("the compiler " + exec::describe(outcome, run_limits) +
                                    exec::blame_host(outcome, run_limits)));
    }
    // The driver removes the file that grew too large, and reports its helper's death.
    if (outcome.stop == exec::Stop::none &&
        output.find("File size limit exceeded") != std::string::npos) {
        outcome.stop = exec::Stop::files;
    }
    compilation.failure = "does not compile";
    if (outcome.stop != exec::Stop::none || outcome.signal != 0 || outcome.tasks_refused) {
        compilation.failure += ": the compiler " + exec::describe(outcome, run_limits);
    }
    return compilation;
}

void keep_files(const Compilation& compilation, int folder, sandbox::Dotted dotted) {
    const int scratch = compilation.scratch->get();
    for (const std::string& name : sandbox::list_left_files(scratch, dotted)) {
        // All are executable: without namespaces, a compiler cannot mark the ones that should be.
        if (const auto contents = sandbox::read_left_file(scratch, name)) {
            write_file_at(folder, name, contents->view(), true);
        }
    }
}

}  // namespace judge::toolchain
