#include "toolchain/compile/compile_run.hpp"

#include <sys/statvfs.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "sandbox/client/describe.hpp"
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
        throw JudgeError("the disk is full; free some room for the cache");
    }
}

}  // namespace

Compilation run_compiler(const sandbox::Program& compiler, const std::vector<SourceFile>& files,
                         const Limits& limits, sandbox::Sandbox& box) {
    box.load(compiler);
    Compilation compilation{.scratch = box.scratch()};
    for (const SourceFile& file : files) {
        write_file_at(compilation.scratch, file.name, file.contents.view(), true);
    }
    const sandbox::RunLimits run_limits{.cpu_time = limits.compile_time,
                                        .wall_time = wall_time_for(limits.compile_time),
                                        .memory_bytes = limits.compile_memory_bytes,
                                        .output_bytes = most_diagnostics_bytes,
                                        .file_bytes = most_file_bytes,
                                        .tasks = 4 * most_tasks};
    sandbox::Outcome outcome = box.run({.limits = run_limits});

    const std::string output = shorten(outcome.read_output().view(), shown_diagnostics_bytes) +
                               shorten(outcome.read_errors().view(), shown_diagnostics_bytes);
    compilation.result = {.ok = outcome.succeeded(), .output = escape_text(output)};
    if (outcome.succeeded()) return compilation;

    rule_out_full_disk(output, compilation.scratch);
    if (outcome.starved()) {
        throw JudgeError("the compiler " + sandbox::describe(outcome, run_limits) +
                         sandbox::blame_host(outcome, run_limits));
    }
    // The driver removes the file that grew too large, and reports its helper's death.
    if (outcome.stop == sandbox::Stop::none &&
        output.find("File size limit exceeded") != std::string::npos) {
        outcome.stop = sandbox::Stop::files;
    }
    compilation.failure = "does not compile";
    if (outcome.stop != sandbox::Stop::none || outcome.signal != 0 || outcome.tasks_refused) {
        compilation.failure += ": the compiler " + sandbox::describe(outcome, run_limits);
    }
    return compilation;
}

void keep_files(int scratch, int folder) {
    for (const std::string& name : sandbox::list_left_files(scratch)) {
        // All are executable: without namespaces, a compiler cannot mark the ones that should be.
        if (const auto contents = sandbox::read_left_file(scratch, name)) {
            write_file_at(folder, name, contents->view(), true);
        }
    }
}

}  // namespace judge::toolchain
