// judge export
#include "authoring/export/export.hpp"

#include "authoring/summaries.hpp"
#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"

namespace judge::cli {
namespace {

authoring::Version version_named(const std::string& name) {
    if (to_lower(name) == "legacy") return authoring::Version::legacy;
    if (name == "2025-09") return authoring::Version::v2025_09;
    throw InputError("--format", "'" + name + "' is not a format that can be written",
                     suggest(name, {"2025-09", "legacy"}, "Use 2025-09 or legacy"));
}

class Export final : public Command {
public:
    void declare(Syntax& syntax) override {
        declare_problem(syntax, problem_);
        syntax.text("--out", "FILE", "The .zip or .kpp to write (required)", out_);
        syntax.text("--format", "2025-09|legacy",
                    "2025-09 (the default) is for BAPCtools; legacy for problemtools and DOMjudge",
                    format_);
        declare_reading(syntax, overrides_);
        workers_.declare(syntax);
    }

    int run() override {
        const authoring::Version version = version_named(format_);
        if (out_.empty()) throw InputError("--out", "is missing", "Add --out FILE.zip");
        const auto local = grade::start_local_host(workers_);
        grade::Context& context = local->context;
        Problem problem = prepare::load(problem_, overrides_, Reading::whole);
        const std::string id = problem.id;
        const authoring::Exported exported =
            authoring::export_problem(std::move(problem), version, out_, context);

        for (const std::string& note : exported.notes) log::warning(note);
        print(output.json ? authoring::as_json(exported, id, version, out_)
                          : escape_line("Wrote " + id + " to " + out_ + ", in the " +
                                        name_of(version) + " format.") +
                                "\n");
        return exit_accepted;
    }

private:
    std::string problem_;
    std::string out_;
    std::string format_ = "2025-09";
    prepare::Overrides overrides_;
    WorkerOptions workers_;
};

}  // namespace

CommandEntry export_command() {
    return {"export", "Write a problem as one standard package",
            "judge export busstops --out busstops.zip", make_command<Export>};
}

}  // namespace judge::cli
