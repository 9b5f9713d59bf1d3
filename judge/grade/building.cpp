#include "grade/building.hpp"

#include "base/error.hpp"
#include "grade/answer_files.hpp"
#include "grade/debugging.hpp"
#include "grade/functions/building.hpp"

namespace judge::grade {
namespace {

// Why the problem does not take this source at all, if it does not.
std::string objection_to(const Source& source, const toolchain::Language& language,
                         const Problem& problem) {
    const bool is_version =
        language.code != "python2" && has(problem.languages, language.variant_of);
    if (!problem.languages.empty() && !has(problem.languages, language.code) && !is_version) {
        return "is in " + language.code + ", but the problem allows only " +
               join(problem.languages, ", ");
    }
    std::uint64_t bytes = 0;
    for (const SourceFile& file : source.files) bytes += file.contents.view().size();
    if (bytes <= problem.limits.source_bytes) return "";
    return "is larger than the source limit of " + size_text(problem.limits.source_bytes);
}

// Before a submission is blamed, its grader must compile beside an empty one. In other languages, a
// grader cannot be compiled without the functions that it calls.
void rule_out_broken_grader(const toolchain::Language& language, toolchain::BuildOptions options,
                            toolchain::Compiler& compiler) {
    const auto is = [&language](const char* code) {
        return language.code == code || language.variant_of == code;
    };
    if (!is("c") && !is("cpp") && !is("python3")) return;
    // A partial link leaves those functions undefined.
    if (!is("python3")) {
        Strings flags = toolchain::flags_for(language, options.flags);
        flags.emplace_back("-r");
        options.flags = {{language.code, flags}};
    }
    const Source empty{
        .name = "empty", .files = {{"empty", Bytes(std::string("\n"))}}, .language = language.code};
    const toolchain::Build build = compiler.build(empty, options);
    if (build.result.ok) return;
    throw JudgeError(for_anyone("the problem's grader " + build.failure) +
                     for_jury(":\n" + build.result.output));
}

}  // namespace

toolchain::BuildOptions submission_build_options(const Problem& problem, const cache::Cache& cache,
                                                 bool debug) {
    const Limits limits = debug ? widened_for_debugging(problem.limits) : problem.limits;
    toolchain::BuildOptions options{.role = exec::Role::submission,
                                    .limits = limits,
                                    .memory_bytes = limits.memory_bytes,
                                    .hidden = problem.folders,
                                    .included = problem.included,
                                    .grader = problem.grader,
                                    .flags = problem.submission_flags,
                                    .substitutes = problem.substitutes,
                                    .debug = debug};
    options.hidden.push_back(cache.root());
    return options;
}

toolchain::BuildOptions jury_build_options(const Problem& problem, const cache::Cache& cache) {
    // A package's limits on compiling are for submissions.
    return {.memory_bytes = problem.limits.checker_memory_bytes,
            .hidden = submission_build_options(problem, cache).hidden,
            .library = problem.library,
            .flags = problem.jury_flags};
}

const toolchain::Language& language_of(const Source& source, const Problem& problem,
                                       toolchain::Compiler& compiler) {
    if (is_answer_files(source, problem)) return answers_language();
    const toolchain::Language& language =
        compiler.languages().language_of(source, exec::Role::submission, problem.substitutes);
    if (traits_of(problem.task).has_driver) require_driver(problem.task, source, language);
    return language;
}

void require_host_for(const Source& solver, const Problem& problem, Context& context) {
    if (is_answer_files(solver, problem)) return;
    const toolchain::Language& language = context.compiler().languages().language_of(
        solver, exec::Role::submission, problem.substitutes);
    if (!language.needs_child_processes ||
        context.runner().isolation().accounting != sandbox::Accounting::sampled)
        return;
    throw toolchain::LanguageError(language.name,
                                   "needs child processes, which fail on a host without a cgroup",
                                   "'judge doctor' says how to get one");
}

Runnable build_submission(const Problem& problem, const Source& source, Context& context,
                          bool debug) {
    if (is_answer_files(source, problem)) return match_answer_files(source, problem);
    toolchain::Compiler& compiler = context.compiler();
    Runnable refused;
    refused.failure = objection_to(source, compiler.languages().language_of(source), problem);
    if (!refused.failure.empty()) return refused;
    const toolchain::BuildOptions options =
        submission_build_options(problem, context.cache(), debug);
    if (traits_of(problem.task).has_driver)
        return Runnable(build_for_driver(problem.task, source, options, compiler));
    toolchain::Build build = compiler.build(source, options);
    if (!build.result.ok && problem.grader)
        rule_out_broken_grader(*build.language, submission_build_options(problem, context.cache()),
                               compiler);
    return Runnable(std::move(build));
}

std::optional<Runnable> stage_unchecked(const Problem& problem, const Source& source,
                                        Context& context) {
    toolchain::Compiler& compiler = context.compiler();
    if (is_answer_files(source, problem) ||
        !objection_to(source, compiler.languages().language_of(source), problem).empty())
        return std::nullopt;
    auto build =
        compiler.stage_unchecked(source, submission_build_options(problem, context.cache()));
    return build ? std::optional(Runnable(std::move(*build))) : std::nullopt;
}

}  // namespace judge::grade
