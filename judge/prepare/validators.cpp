#include "prepare/validators.hpp"

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "check/checker.hpp"
#include "exec/describe.hpp"
#include "grade/run_outcome.hpp"
#include "prepare/jury_program.hpp"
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

// The arguments of each run that this test wants of it.
std::vector<Strings> calls_of(const InputValidator& validator, const Test& test,
                              const Problem& problem) {
    if (!test.validator_arguments.calls) return {arguments_for(validator, test)};
    std::vector<Strings> calls;
    for (const ValidatorCall& call : *test.validator_arguments.calls) {
        if (&problem.validators.at(call.validator) == &validator) calls.push_back(call.arguments);
    }
    return calls;
}

// Of Checktestdata's two interpreters, DOMjudge's exits with 0 and pyctd with 42.
bool means_valid(int exit_code, Kind kind) {
    if (exit_code == 42) return kind == Kind::icpc || kind == Kind::checktestdata;
    return exit_code == 0 && kind != Kind::icpc;
}

exec::Command command_for(const InputValidator& validator, const grade::Runnable& runnable,
                          const Strings& arguments, const Strings& environment,
                          const check::Case& data, const Limits& limits) {
    exec::Command command{.program = runnable.program,
                          .arguments = arguments,
                          .limits = check::jury_limits(limits),
                          .input = data.input,
                          .work_dir = {{runnable.has_companions ? runnable.files : exec::Files()}}};
    for (const auto& [name, contents] : data.files) command.work_dir->files[name] = contents;
    append(command.program.environment, environment);
    if (validator.kind == Kind::task_maker)
        command.work_dir->files[InputValidator::task_maker_input] = data.input;
    if (validator.kind == Kind::viva) {
        command.inputs[input_file] = data.input;
        command.path_arguments = {input_file};
    }
    return command;
}

bool is_accepted(const exec::Outcome& outcome, const InputValidator& validator) {
    return outcome.exited() && means_valid(outcome.exit_code, validator.kind);
}

std::optional<Rejection> run_validator(const InputValidator& validator,
                                       const grade::Runnable& runnable, exec::Command command,
                                       exec::Runner& runner) {
    const exec::RunLimits limits = command.limits;
    const exec::Outcome outcome = runner.run(std::move(command));
    if (is_accepted(outcome, validator)) return std::nullopt;

    std::string said(trim(std::string(outcome.read_output().view().substr(0, mib)) + "\n" +
                          outcome.names.restore(outcome.read_errors().view().substr(0, mib))));
    // A traceback ends with its point, and anything else starts with it.
    if (said.starts_with("Traceback")) said = said.substr(said.find('\n') + 1);
    constexpr std::size_t most_shown = 400;
    if (said.starts_with("  File") && said.size() > most_shown)
        said.erase(0, said.find('\n', said.size() - most_shown));
    return Rejection{
        .validator = escape_line(validator.source.name),
        .message = exec::describe(outcome, limits) +
                   (outcome.succeeded() ? ", but must exit with 42 for a valid input" : "") +
                   (said.empty() ? "" : ": " + escape_text(shorten(trim(said), most_shown))),
        .gave_up = outcome.stop != exec::Stop::none,
        .crash = grade::crash_of(outcome, runnable)};
}

grade::Runnable build_script(const InputValidator& validator, const Problem& problem,
                             grade::Context& context) {
    const toolchain::Language& language = validator.kind == Kind::viva
                                              ? toolchain::viva_language()
                                              : toolchain::checktestdata_language();
    const auto build = [&](const Bytes& script) {
        return grade::Runnable(context.compiler().build_interpreted(
            script, language, preparing_build_options(problem, context.cache())));
    };
    // An interpreter that cannot start would seem to reject every input.
    const grade::Runnable example = build(Bytes(language.example));
    if (const auto failure = run_validator(
            validator, example,
            command_for(validator, example, {}, {}, {Bytes("1\n")}, for_preparing(problem.limits)),
            context.runner())) {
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

bool are_validated_alike(const Test& left, const Test& right) {
    Key of_left;
    Key of_right;
    add_validation_settings(left, of_left);
    add_validation_settings(right, of_right);
    return of_left.hex() == of_right.hex();
}

void add_validation_settings(const Test& test, Key& key) {
    key.add_all(test.arguments).add_all(test.validator_arguments.for_all);
    for (const auto& [name, arguments] : test.validator_arguments.by_name)
        key.add(name).add_all(arguments);
    if (const auto& calls = test.validator_arguments.calls) {
        key.add_all(test.validator_arguments.environment).add_numbers(calls->size());
        for (const ValidatorCall& call : *calls)
            key.add_numbers(call.validator).add_all(call.arguments);
    }
}

Validators::Validators(const Problem& problem, grade::Context& context, Purpose purpose,
                       exec::Runner* runner)
    : problem_(problem),
      limits_(for_preparing(problem.limits)),
      runner_(runner != nullptr ? *runner : context.runner()) {
    for (const InputValidator& validator : problem.validators) {
        try {
            build(validator, purpose, context);
        } catch (const toolchain::LanguageError& error) {
            unusable_.push_back({validator.source.path, error.what(), true});
        }
    }
}

void Validators::build(const InputValidator& validator, Purpose purpose, grade::Context& context) {
    if (validator.kind == Kind::checktestdata || validator.kind == Kind::viva) {
        if (purpose == Purpose::validating)
            built_.push_back({validator, build_script(validator, problem_, context)});
        return;
    }
    toolchain::Compiler& compiler = context.compiler();
    const Source& source = validator.source;
    if (!toolchain::has_scripts(source) && toolchain::is_stray_file(source, compiler.languages()))
        return;
    toolchain::BuildOptions options = preparing_build_options(problem_, context.cache());
    options.debug = purpose == Purpose::debugging;
    const auto request =
        purpose == Purpose::logging_bounds ? request_bounds(source) : BoundsRequest{source};
    if (!request || (options.debug && !gains_checks(source, context))) return;
    toolchain::Build build = compiler.build(request->source, options);
    append(build.program.environment, request->environment);
    if (build.result.ok) {
        built_.push_back({validator, grade::Runnable(std::move(build)), request->arguments});
    } else {
        unusable_.push_back(
            {source.path, build.failure + ":\n" + shorten(trim(build.result.output), 2 * kib)});
    }
}

std::string Validators::identity() const {
    Key key;
    for (const Built& built : built_)
        key.add(built.validator.source.name).add(built.runnable.identity());
    return key.hex();
}

std::optional<Rejection> Validators::validate(const Test& test, const check::Case& data) const {
    std::optional<Rejection> doubt;
    for (const Built& built : built_) {
        for (const Strings& arguments : calls_of(built.validator, test, problem_)) {
            auto rejection =
                run_validator(built.validator, built.runnable,
                              command_for(built.validator, built.runnable, arguments,
                                          test.validator_arguments.environment, data, limits_),
                              runner_);
            if (rejection && !rejection->gave_up) return rejection;
            if (!doubt) doubt = std::move(rejection);
        }
    }
    return doubt;
}

std::optional<std::vector<Bound>> Validators::bounds_of(const Test& test,
                                                        const check::Case& data) const {
    std::vector<Bound> bounds;
    for (const Built& built : built_) {
        for (Strings& arguments : calls_of(built.validator, test, problem_)) {
            append(arguments, built.arguments);
            exec::Command command =
                command_for(built.validator, built.runnable, arguments,
                            test.validator_arguments.environment, data, limits_);
            command.keep_scratch = true;
            const exec::Outcome outcome = runner_.run(std::move(command));
            if (outcome.stop != exec::Stop::none) return std::nullopt;
            const auto log =
                outcome.read_file(std::string(exec::work_dir_name) + "/" + bounds_log_name);
            if (!log || !is_accepted(outcome, built.validator)) continue;
            for (Bound& bound : read_bounds_log(log->view().substr(0, 256 * kib))) {
                bound.validator = escape_line(built.validator.source.name);
                bounds.push_back(std::move(bound));
            }
        }
    }
    return bounds;
}

}  // namespace judge::prepare
