#include "prepare/validators.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "check/checker.hpp"
#include "prepare/jury_program.hpp"
#include "sandbox/client/describe.hpp"
#include "toolchain/compile/scripts.hpp"
#include "toolchain/languages/detection.hpp"
#include "toolchain/languages/validator_scripts.hpp"

namespace judge::prepare {
namespace {

using Kind = InputValidator::Kind;

constexpr const char* input_file = "test.in";

Strings arguments_for(const InputValidator& validator, const Test& test) {
    if (validator.kind == Kind::checktestdata || validator.kind == Kind::viva) return {};
    Strings arguments = stated_arguments(validator, test);
    append(arguments, test.arguments);
    return arguments;
}

// Of Checktestdata's two interpreters, DOMjudge's exits with 0 and pyctd with 42.
bool means_valid(int exit_code, Kind kind) {
    if (exit_code == 42) return kind == Kind::icpc || kind == Kind::checktestdata;
    return exit_code == 0 && kind != Kind::icpc;
}

std::optional<Rejection> run(const InputValidator& validator, const grade::Runnable& runnable,
                             const Test& test, const Bytes& input, const Problem& problem,
                             grade::Worker& worker) {
    sandbox::Sandbox& box = worker.jury_box();
    sandbox::Inputs inputs{.input = input};
    if (validator.kind == Kind::viva) inputs.files[input_file] = input;
    sandbox::WorkDirFiles work_files{runnable.has_companions ? runnable.files : sandbox::Files()};
    for (const auto& [name, path] : test.files)
        work_files.files[name] = problem.read_test_file(path);
    sandbox::load_in_work_dir(box, runnable.program, inputs, work_files);

    sandbox::Launch launch{arguments_for(validator, test),
                           check::jury_limits(for_preparing(problem.limits))};
    if (validator.kind == Kind::viva) launch.arguments.push_back(box.path_of(input_file));
    const sandbox::Outcome outcome = box.run(launch);
    if (outcome.exited() && means_valid(outcome.exit_code, validator.kind)) return std::nullopt;

    std::string said(trim(std::string(outcome.read_output().view().substr(0, mib)) + "\n" +
                          std::string(outcome.read_errors().view().substr(0, mib))));
    // A traceback ends with its point, and anything else starts with it.
    if (said.starts_with("Traceback")) said = said.substr(said.find('\n') + 1);
    constexpr std::size_t most_shown = 400;
    if (said.starts_with("  File") && said.size() > most_shown)
        said.erase(0, said.find('\n', said.size() - most_shown));
    return Rejection{
        .validator = escape_line(validator.source.name),
        .message = sandbox::describe(outcome, launch.limits) +
                   (outcome.succeeded() ? ", but must exit with 42 for a valid input" : "") +
                   (said.empty() ? "" : ": " + escape_text(shorten(trim(said), most_shown))),
        .gave_up = outcome.stop != sandbox::Stop::none};
}

grade::Runnable build_script(const InputValidator& validator, const Problem& problem,
                             grade::Context& context) {
    const toolchain::Language& language = validator.kind == Kind::viva
                                              ? toolchain::viva_language()
                                              : toolchain::checktestdata_language();
    const auto build = [&](const Bytes& script) {
        return grade::Runnable(context.compiler().build_interpreted(
            script, language, preparing_build_options(problem, context.cache()),
            context.first_worker().jury_box()));
    };
    // An interpreter that cannot start would seem to reject every input.
    if (const auto failure = run(validator, build(Bytes(language.example)), {}, Bytes("1\n"),
                                 problem, context.first_worker())) {
        throw toolchain::LanguageError(language.name,
                                       "on a sound script, its interpreter " + failure->message,
                                       "Install it again: " + language.install);
    }
    return build(validator.source.files.front().contents);
}

}  // namespace

std::string describe(const Rejection& rejection) {
    return "the validator " + rejection.validator + " " + rejection.message;
}

Strings stated_arguments(const InputValidator& validator, const Test& test) {
    Strings arguments = test.validator_arguments.for_all;
    for (const auto& [name, own] : test.validator_arguments.by_name) {
        if (validator.source.is_named(name)) append(arguments, own);
    }
    return arguments;
}

Validators::Validators(const Problem& problem, grade::Context& context) : problem_(problem) {
    toolchain::Compiler& compiler = context.compiler();
    for (const InputValidator& validator : problem.validators) {
        const Source& source = validator.source;
        try {
            if (validator.kind == Kind::checktestdata || validator.kind == Kind::viva) {
                built_.push_back({validator, build_script(validator, problem, context)});
                continue;
            }
            if (!toolchain::has_scripts(source) &&
                toolchain::is_stray_file(source, compiler.languages()))
                continue;
            toolchain::Build build =
                compiler.build(source, preparing_build_options(problem, context.cache()),
                               context.first_worker().jury_box());
            if (build.result.ok) {
                built_.push_back({validator, grade::Runnable(std::move(build))});
            } else {
                unusable_.push_back({source.path, build.failure + ":\n" +
                                                      shorten(trim(build.result.output), 2 * kib)});
            }
        } catch (const toolchain::LanguageError& error) {
            unusable_.push_back({source.path, error.what(), true});
        }
    }
}

std::string Validators::identity() const {
    Key key;
    for (const Built& built : built_)
        key.add(built.validator.source.name).add(built.runnable.identity());
    return key.hex();
}

std::optional<Rejection> Validators::validate(const Test& test, const Bytes& input,
                                              grade::Worker& worker) const {
    std::optional<Rejection> doubt;
    for (const Built& built : built_) {
        auto rejection = run(built.validator, built.runnable, test, input, problem_, worker);
        if (rejection && !rejection->gave_up) return rejection;
        if (!doubt) doubt = std::move(rejection);
    }
    return doubt;
}

}  // namespace judge::prepare
