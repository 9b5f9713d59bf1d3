#include "prepare/jury_program.hpp"

#include "base/encoding.hpp"
#include "grade/grade.hpp"
#include "toolchain/compile/scripts.hpp"

namespace judge::prepare {
namespace {

grade::Runnable build_or_throw(const Source& source, const std::string& role,
                               const toolchain::BuildOptions& options, grade::Context& context) {
    toolchain::Build build;
    try {
        build = context.compiler().build(source, options);
    } catch (const toolchain::LanguageError& error) {
        throw JudgeError(for_anyone(role + " cannot be built") +
                         for_jury(std::string(": ") + error.what()));
    }
    if (build.result.ok) return grade::Runnable(std::move(build));
    throw BuildFailure(for_anyone(role) + for_jury(" (" + source.path.string() + ")") +
                       for_anyone(" " + build.failure) +
                       for_jury(":\n" + shorten(trim(build.result.output), 4 * kib)));
}

}  // namespace

grade::Runnable build_jury_program(const Source& source, const std::string& role,
                                   const Problem& problem, grade::Context& context, bool debug) {
    toolchain::BuildOptions options = grade::jury_build_options(problem, context.cache());
    options.debug = debug;
    return build_or_throw(source, role, options, context);
}

grade::Runnable build_generator(const Source& source, const Problem& problem,
                                grade::Context& context) {
    return build_or_throw(source, "the generator",
                          preparing_build_options(problem, context.cache()), context);
}

grade::Runnable build_solver(const Source& source, const std::string& role, const Problem& problem,
                             grade::Context& context) {
    return build_or_throw(source, role, grade::submission_build_options(problem, context.cache()),
                          context);
}

bool gains_checks(const Source& program, grade::Context& context) {
    if (toolchain::has_scripts(program)) return false;
    const toolchain::Language& language = context.compiler().languages().language_of(program);
    // A setting in the environment only makes a crash's report fuller.
    return language.has_checks() &&
           (!language.debug_flags.empty() || !language.debug_arguments.empty());
}

std::string language_definition(const Source& program, exec::Role role,
                                grade::Context& context) try {
    if (toolchain::has_scripts(program)) return "";
    return context.compiler().languages().language_of(program, role).definition();
} catch (const toolchain::LanguageError&) {
    return "";  // Building it will say so.
}

Limits for_preparing(Limits limits) {
    const Limits usual;
    limits.checker_time = std::max(limits.checker_time, usual.checker_time);
    limits.checker_memory_bytes = std::max(limits.checker_memory_bytes, usual.checker_memory_bytes);
    limits.checker_output_bytes = std::max(limits.checker_output_bytes, usual.checker_output_bytes);
    return limits;
}

toolchain::BuildOptions preparing_build_options(const Problem& problem, const cache::Cache& cache) {
    toolchain::BuildOptions options = grade::jury_build_options(problem, cache);
    options.memory_bytes = for_preparing(problem.limits).checker_memory_bytes;
    return options;
}

}  // namespace judge::prepare
