#include "support/fake_runner.hpp"

#include <array>
#include <thread>

#include "base/interrupt.hpp"
#include "exec/cancellation.hpp"

namespace judge::fixtures {
namespace {

/// Runs on a thread of its own, so that fakes can talk through pipes. It cannot be stopped.
class FakeProcess final : public exec::Process {
public:
    FakeProcess(exec::Command command, FakeProgram program)
        : command_(std::move(command)),
          input_pipe_(own_copy(command_.input_pipe)),
          output_pipe_(own_copy(command_.output_pipe)) {
        for (const std::string& name : command_.scratch_folders)
            make_folder_at(scratch_->folder.fd(), name);
        for (const auto& [name, contents] : command_.scratch_files)
            scratch_->folder.write(name, contents.view());
        thread_ = std::jthread([this, program = std::move(program)] {
            program(run_);
            output_pipe_.close();
            ended_.request();
        });
    }

    int fd() const override { return ended_.fd(); }
    exec::Activity activity() override {
        return ended() ? exec::Activity::asleep : exec::Activity::runnable;
    }
    std::optional<exec::Lap> next_lap(Duration /*wall_time*/) override {
        return ended() ? std::nullopt : std::optional(exec::Lap());
    }
    bool ended_within(Duration patience) override {
        return wait_readable(std::array{fd()}, patience).has_value();
    }
    void cancel() override {}

    exec::Outcome finish_unless(int /*cancel_fd*/) override {
        thread_.join();
        exec::Outcome outcome{run_.result, make_sealed_file(run_.output),
                              make_sealed_file(run_.errors)};
        if (command_.keep_scratch) outcome.scratch = {scratch_, &scratch_->opened};
        outcome.names = command_.program.names;
        return outcome;
    }

private:
    struct Scratch {
        TestFolder folder;
        Fd opened = open_path(folder.path(), O_DIRECTORY);
    };

    // The caller may close its end once the program has started.
    static Fd own_copy(int& pipe_end) {
        if (pipe_end >= 0) pipe_end = ::fcntl(pipe_end, F_DUPFD_CLOEXEC, 0);
        return Fd(pipe_end);
    }

    exec::Command command_;
    Fd input_pipe_;
    Fd output_pipe_;
    std::shared_ptr<Scratch> scratch_ = std::make_shared<Scratch>();
    FakeRun run_{command_, scratch_->folder.fd()};
    exec::Cancellation ended_;
    std::jthread thread_;
};

}  // namespace

std::size_t FakeRunner::runs_of(const std::string& source) {
    const std::lock_guard lock(mutex_);
    return runs_[source];
}

FakeProgram FakeRunner::program_for(const exec::Command& command) {
    if (command.program.folder.empty()) {
        const std::string source(command.scratch_files.begin()->second.view());
        if (programs.contains(source)) return [](FakeRun& /*run*/) {};
        return [source](FakeRun& run) {
            run.result.exit_code = 1;
            run.errors = "cannot read " + source;
        };
    }
    const Fd built = open_path(command.program.folder, O_DIRECTORY);
    const std::string source(sandbox::read_left_files(built.get()).begin()->second.view());
    const std::lock_guard lock(mutex_);
    ++runs_[source];
    return programs.at(source);
}

std::unique_ptr<exec::Process> FakeRunner::start(exec::Command command) {
    FakeProgram program = program_for(command);
    return std::make_unique<FakeProcess>(std::move(command), std::move(program));
}

void FakeHost::set_flags(const std::string& flags) {
    const fs::path table = folder.write(
        "languages.yaml", "version: 1\nlanguages:\n  fake: {extensions: [.fake], flags: [" + flags +
                              "], compile: [/bin/true, '{flags}'], run: ['{folder}/{entry}']}");
    context_.emplace(cache_, runner, workers_, table);
}

Problem FakeHost::read(const Files& package, Reading reading) const {
    return package::read_problem(write_files(folder, "problem", package), {reading});
}

grade::Prepared FakeHost::prepare(const Files& package, const prepare::Options& options) {
    return prepare::prepare_problem(read(package), context(), options);
}

Verdict FakeHost::grade(const grade::Prepared& problem, const std::string& source,
                        const grade::Options& options) {
    return grade::grade(*problem, {.name = "a.fake", .files = {{"a.fake", Bytes(source)}}}, options,
                        context());
}

}  // namespace judge::fixtures
