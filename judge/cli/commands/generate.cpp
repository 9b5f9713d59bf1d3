// judge generate
#include "authoring/summaries.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"

namespace judge::cli {
namespace {

class Generate final : public Command {
public:
    void declare(Syntax& syntax) override {
        declare_problem(syntax, problem_);
        syntax.flag("--save", "Write the generated files into the package", save_);
        declare_running(syntax, overrides_);
        declare_reading(syntax, overrides_);
        workers_.declare(syntax);
    }

    int run() override {
        const auto local = grade::start_local_host(workers_);
        grade::Context& context = local->context;
        ProgressBar bar(output, context.progress());
        const authoring::Generated generated = authoring::generate(
            prepare::load(problem_, overrides_, Reading::for_generating), save_, context);
        bar.close();
        print(output.json ? authoring::as_json(generated) : authoring::as_text(generated));
        return exit_accepted;
    }

private:
    std::string problem_;
    bool save_ = false;
    prepare::Overrides overrides_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry generate_command() {
    return {"generate", "Make a problem's tests and answers, and pin their hashes",
            "judge generate twosum", make_command<Generate>};
}

}  // namespace judge::cli
