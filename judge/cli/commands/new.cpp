// judge new
#include "authoring/new/starter.hpp"
#include "authoring/summaries.hpp"
#include "base/error.hpp"
#include "base/log.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "package/locate.hpp"

namespace judge::cli {
namespace {

class New final : public Command {
public:
    void declare(Syntax& syntax) override {
        syntax.argument("ID", "The problem's id: lower-case letters and digits", id_);
        syntax.text(
            "--kind", join(authoring::starter_kinds, "|"),
            "What it shows: tests alone (the default), a checker, subtasks or an interactor",
            kind_);
    }

    int run() override {
        const Strings& kinds = authoring::starter_kinds;
        if (!has(kinds, to_lower(kind_))) {
            throw InputError("--kind", "'" + kind_ + "' is not a kind of problem",
                             suggest(kind_, kinds, "Use one of: " + join(kinds, ", ")));
        }
        const Strings folders = authoring::write_starter(id_, to_lower(kind_));
        if (fs::is_directory(package::bundle_root() / "problems" / id_))
            log::warning("in this folder, '" + id_ +
                         "' now means yours and not the bundled problem");
        print(output.json ? authoring::starter_json(id_, folders)
                          : "Wrote " + join(folders, ", ") +
                                ".\nMake it your own, and check it with: judge verify " +
                                folders.front() + "\n");
        return exit_accepted;
    }

private:
    std::string id_;
    std::string kind_ = "plain";
};

}  // namespace

CommandEntry new_command() {
    return {"new", "Write a small problem to start from", "judge new twosum", make_command<New>};
}

}  // namespace judge::cli
