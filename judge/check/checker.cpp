#include "check/checker.hpp"

#include "sandbox/scratch.hpp"

namespace judge::check {
namespace {

constexpr const char* input_file = "test.in";
constexpr const char* answer_file = "test.ans";
constexpr const char* output_file = "test.out";
constexpr const char* feedback_folder = "feedback";
constexpr const char* next_input_file = "nextpass.in";

sandbox::Launch set_up(const Checker& checker, const Case& test, const Bytes& output,
                       bool output_in_file, sandbox::Sandbox& box) {
    sandbox::Inputs inputs{.files = {{input_file, test.input}, {answer_file, test.answer}}};
    (output_in_file ? inputs.files[output_file] : inputs.input) = output;
    sandbox::load_in_work_dir(box, checker.program, inputs, {.files = checker.companions});

    make_folder_at(box.scratch(), feedback_folder);
    for (const auto& [name, contents] : test.feedback) {
        write_file_at(box.scratch(), feedback_folder + ("/" + name), contents.view());
    }
    const std::string scratch = box.isolation().scratch_path + "/";
    const CasePaths paths{
        .input = box.path_of(input_file),
        .answer = box.path_of(answer_file),
        .output = output_in_file ? box.path_of(output_file) : scratch + output_file,
        .feedback_folder = scratch + feedback_folder + "/"};
    sandbox::Launch launch{.arguments = protocol_arguments(checker.protocol, paths),
                           .limits = checker.limits};
    append(launch.arguments, test.arguments);
    return launch;
}

Judgement read_judgement(const Checker& checker, const char* role, const sandbox::Outcome& outcome,
                         sandbox::Sandbox& box) {
    const Fd feedback = open_at(box.scratch(), feedback_folder, O_DIRECTORY | O_NOFOLLOW);
    Judgement judgement{
        .result = read_answer(checker.protocol,
                              {outcome, checker.limits, feedback.get(), role, checker.crash_signs}),
        .next_input = sandbox::read_left_file(feedback.get(), next_input_file)};
    if (!judgement.next_input) return judgement;
    judgement.feedback = sandbox::read_left_files(feedback.get(), sandbox::Dotted::included);
    judgement.feedback.erase(next_input_file);
    return judgement;
}

}  // namespace

sandbox::RunLimits jury_limits(const Limits& limits) {
    return {.cpu_time = limits.checker_time,
            .wall_time = wall_time_for(limits.checker_time),
            .memory_bytes = limits.checker_memory_bytes,
            .output_bytes = limits.checker_output_bytes,
            .file_bytes = limits.checker_output_bytes,
            .tasks = most_tasks};
}

Judgement run_checker(const Checker& checker, const Case& test, const Bytes& output,
                      sandbox::Sandbox& box, int cancel_fd) {
    const sandbox::Outcome outcome =
        box.run(set_up(checker, test, output, !pipes_output(checker.protocol), box), cancel_fd);
    return read_judgement(checker, "the checker", outcome, box);
}

Judgement run_interactor(const Checker& interactor, const Case& test, const Bytes& said,
                         sandbox::Sandbox& box) {
    return read_interactor(interactor, box.run(set_up(interactor, test, said, false, box)), box);
}

void start_interactor(const Checker& interactor, const Case& test, int input_pipe, int output_pipe,
                      sandbox::Sandbox& box) {
    sandbox::Launch launch = set_up(interactor, test, {}, false, box);
    launch.input_pipe = input_pipe;
    launch.output_pipe = output_pipe;
    box.start(launch);
}

Judgement read_interactor(const Checker& interactor, const sandbox::Outcome& outcome,
                          sandbox::Sandbox& box) {
    Judgement judgement = read_judgement(interactor, "the interactor", outcome, box);
    judgement.record = sandbox::read_left_file(box.scratch(), output_file).value_or(Bytes());
    return judgement;
}

}  // namespace judge::check
