// judge harden
#include "authoring/summaries.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "cli/strength_options.hpp"
#include "package/locate.hpp"

namespace judge::cli {
namespace {

class Harden final : public Command {
public:
    void declare(Syntax& syntax) override {
        declare_problem(syntax, problem_);
        search_.declare(syntax);
        syntax.text("--out", "FOLDER", "Write the tests there, and not into the problem", out_);
        syntax.flag("--no-cache", "Search again, whatever was found before", no_cache_);
        declare_grading(syntax, overrides_);
        workers_.declare(syntax);
    }

    int run() override {
        const auto local = grade::start_local_host(workers_);
        local->runner.require_sandbox();
        const authoring::Hardened hardened = harden(local->context);
        print(output.json ? authoring::as_json(hardened) : authoring::as_text(hardened));
        return exit_accepted;
    }

private:
    authoring::Hardened harden(grade::Context& context) const {
        ProgressBar bar(output, context.progress());
        const verify::Options options{.overrides = overrides_,
                                      .use_cache = !no_cache_,
                                      .deep = search_.with(overrides_, workers_, bar)};
        return authoring::harden(package::locate_problem(problem_), options, out_, context);
    }

    std::string problem_;
    SearchOptions search_;
    std::string out_;
    bool no_cache_ = false;
    prepare::Overrides overrides_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry harden_command() {
    return {"harden", "Add the tests that a problem is shown to lack", "judge harden twosum",
            make_command<Harden>};
}

}  // namespace judge::cli
