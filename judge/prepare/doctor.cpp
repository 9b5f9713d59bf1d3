#include "prepare/doctor.hpp"

#include "base/encoding.hpp"
#include "check/checker.hpp"
#include "exec/describe.hpp"
#include "sandbox/client/mounts.hpp"
#include "sandbox/host/cores.hpp"
#include "sandbox/host/remedies.hpp"
#include "toolchain/compile/placeholders.hpp"

namespace judge::prepare {
namespace {

// Running the tool in the sandbox shows that it works there, not only that it is on the PATH.
void try_tool(const toolchain::Language& language, const toolchain::Installation& installation,
              exec::Runner& runner, LanguageReport& report) {
    const exec::RunLimits limits = check::jury_limits({});
    exec::Program tool = toolchain::program_for(
        {report.path}, language, installation,
        toolchain::placeholders_for(language, installation, {}, limits.memory_bytes));
    tool.mounts = sandbox::make_mounts(installation.paths_to_show({}), {});
    const exec::Outcome outcome =
        runner.run({.program = tool, .arguments = language.version, .limits = limits});
    const std::string printed =
        std::string(outcome.read_output().view()) + std::string(outcome.read_errors().view());
    const std::string line = escape_line(shorten(first_line(trim(printed)), 200));
    if (!outcome.succeeded()) throw JudgeError(exec::describe(outcome, limits) + ": " + line);
    report.version = line;
}

}  // namespace

LanguageReport examine_language(const toolchain::Language& language, bool can_run,
                                grade::Context& context) {
    LanguageReport report{.code = escape_line(language.code), .name = escape_line(language.name)};
    try {
        const toolchain::Installation& installation = context.compiler().installation_of(language);
        report.path = installation.first_tool;
        if (can_run && !report.path.empty()) {
            try_tool(language, installation, context.runner(), report);
        }
        report.available = true;
    } catch (const toolchain::LanguageError& error) {
        report.remedy = escape_line(error.what());
    } catch (const JudgeError& error) {
        report.remedy = escape_line(report.path + " fails in the sandbox (" + error.what() +
                                    "). Put another on the PATH: " + language.install);
    }
    report.path = escape_line(report.path);
    return report;
}

HostReport examine_host(grade::LocalHost& local) {
    grade::Context& context = local.context;
    const sandbox::Ready& ready = local.runner.isolation();
    HostReport report{.ok = ready.confinement != sandbox::Confinement::none,
                      .isolation = {name_of(ready.confinement), name_of(ready.accounting)},
                      .cores = sandbox::usable_cores(),
                      .cache = escape_line(context.cache().root().native())};
    for (const sandbox::Remedy& remedy : sandbox::find_remedies(ready, local.runner.host())) {
        report.advice.push_back({remedy.subject, escape_line(remedy.cause), remedy.remedy});
    }
    const toolchain::LanguageTable& table = context.compiler().languages();
    for (const std::string& code : table.codes()) {
        report.languages.push_back(examine_language(table.find(code), report.ok, context));
    }
    return report;
}

}  // namespace judge::prepare
