#include "prepare/jury_program.hpp"

#include "base/encoding.hpp"
#include "grade/grade.hpp"

namespace judge::prepare {
namespace {

grade::Runnable build_or_throw(const Source& source, const std::string& role,
                               const toolchain::BuildOptions& options, grade::Context& context) {
    sandbox::Sandbox& box = context.first_worker().jury_box();
    toolchain::Build build;
    try {
        build = context.compiler().build(source, options, box);
    } catch (const toolchain::LanguageError& error) {
        throw JudgeError(role + " cannot be built: " + error.what());
    }
    if (build.result.ok) return grade::Runnable(std::move(build));
    throw BuildFailure(role + " (" + source.path.string() + ") " + build.failure + ":\n" +
                       shorten(trim(build.result.output), 4 * kib));
}

}  // namespace

grade::Runnable build_jury_program(const Source& source, const std::string& role,
                                   const Problem& problem, grade::Context& context) {
    return build_or_throw(source, role, grade::jury_build_options(problem, context.cache()),
                          context);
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

void add_files(const std::vector<SourceFile>& files, Key& key) {
    key.add(std::to_string(files.size()));
    for (const SourceFile& file : files) key.add(file.name).add(file.contents.view());
}

}  // namespace judge::prepare
