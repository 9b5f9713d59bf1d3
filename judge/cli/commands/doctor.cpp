// judge doctor
#include "prepare/doctor.hpp"
#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "model/json.hpp"
#include "report/terminal.hpp"

namespace judge::cli {
namespace {

class Doctor final : public Command {
public:
    void declare(Syntax& /*syntax*/) override {}

    int run() override {
        const HostReport host = prepare::examine_host(*grade::start_local_host({1}));
        print(output.json ? to_json(host) + "\n" : report::as_text(host));
        return host.ok ? exit_accepted : exit_rejected;
    }
};

}  // namespace

CommandEntry doctor_command() {
    return {"doctor", "Show this host's isolation and languages, and how to get more",
            "judge doctor", make_command<Doctor>};
}

}  // namespace judge::cli
