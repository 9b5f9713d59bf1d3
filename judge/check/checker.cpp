#include "check/checker.hpp"

#include "sandbox/scratch.hpp"

namespace judge::check {
namespace {

constexpr const char* input_file = "test.in";
constexpr const char* answer_file = "test.ans";
constexpr const char* output_file = "test.out";
constexpr const char* feedback_folder = "feedback";
constexpr const char* next_input_file = "nextpass.in";

exec::Command command_for(const Checker& checker, const Case& test, const Bytes& output,
                          bool output_in_file) {
    const std::string feedback_path = feedback_folder + std::string("/");
    exec::Command command{
        .program = checker.program,
        .path_arguments = protocol_arguments(checker.protocol,
                                             {input_file, answer_file, output_file, feedback_path}),
        .arguments = test.arguments,
        .limits = checker.limits,
        .inputs = {{input_file, test.input}, {answer_file, test.answer}},
        .scratch_folders = {feedback_folder},
        .work_dir = {{checker.companions}},
        .keep_scratch = true};
    (output_in_file ? command.inputs[output_file] : command.input) = output;
    for (const auto& [name, contents] : test.feedback)
        command.scratch_files[feedback_path + name] = contents;
    return command;
}

Judgement read_judgement(const Checker& checker, const char* role, const exec::Outcome& outcome) {
    const Fd feedback = open_at(outcome.scratch->get(), feedback_folder, O_DIRECTORY | O_NOFOLLOW);
    Judgement judgement{
        .result = read_answer(checker.protocol, {outcome, checker.limits, feedback.get(), role,
                                                 checker.crash_signs, checker.gives_measures}),
        .next_input = sandbox::read_left_file(feedback.get(), next_input_file)};
    if (!judgement.next_input) return judgement;
    judgement.feedback = sandbox::read_left_files(feedback.get(), sandbox::Dotted::included);
    judgement.feedback.erase(next_input_file);
    return judgement;
}

}  // namespace

exec::RunLimits jury_limits(const Limits& limits) {
    return {.cpu_time = limits.checker_time,
            .wall_time = wall_time_for(limits.checker_time),
            .memory_bytes = limits.checker_memory_bytes,
            .output_bytes = limits.checker_output_bytes,
            .file_bytes = limits.checker_output_bytes,
            .tasks = most_tasks};
}

Judgement run_checker(const Checker& checker, const Case& test, const Bytes& output,
                      exec::Runner& runner, int cancel_fd) {
    const bool output_in_file = !pipes_output(checker.protocol);
    return read_judgement(
        checker, "the checker",
        runner.run(command_for(checker, test, output, output_in_file), cancel_fd));
}

Judgement run_interactor(const Checker& interactor, const Case& test, const Bytes& said,
                         exec::Runner& runner) {
    return read_interactor(interactor, runner.run(command_for(interactor, test, said, false)));
}

std::unique_ptr<exec::Process> start_interactor(const Checker& interactor, const Case& test,
                                                int input_pipe, int output_pipe,
                                                exec::Runner& runner) {
    exec::Command command = command_for(interactor, test, {}, false);
    command.input_pipe = input_pipe;
    command.output_pipe = output_pipe;
    return runner.start(std::move(command));
}

Judgement read_interactor(const Checker& interactor, const exec::Outcome& outcome) {
    Judgement judgement = read_judgement(interactor, "the interactor", outcome);
    judgement.record = outcome.read_file(output_file).value_or(Bytes());
    return judgement;
}

}  // namespace judge::check
