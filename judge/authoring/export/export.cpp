#include "authoring/export/export.hpp"

#include "authoring/export/acceptance.hpp"
#include "authoring/export/arrange.hpp"
#include "authoring/export/parts.hpp"
#include "authoring/export/refusals.hpp"
#include "authoring/export/zip.hpp"
#include "base/error.hpp"
#include "prepare/prepare.hpp"

namespace judge::authoring {
namespace {

void check_destination(const fs::path& zip, const Problem& problem) {
    std::error_code ignored;
    if (!package::is_archive(zip) || fs::is_directory(zip, ignored))
        throw InputError(zip.string(), "is not a name for a package", "Name a .zip or .kpp file");
    const fs::path parent = fs::absolute(zip).parent_path();
    if (!fs::is_directory(parent, ignored))
        throw InputError(zip.string(), "its folder does not exist", "Make the folder first");
    const fs::path real = fs::canonical(parent) / zip.filename();
    for (const fs::path& folder : problem.folders) {
        if (!is_within(real, fs::weakly_canonical(folder)) && !fs::equivalent(zip, folder, ignored))
            continue;
        throw InputError(zip.string(), "would be written into the problem, at " + folder.string(),
                         "Name a file outside it");
    }
}

// A limit that is left to each judge to derive stays so, unless the rule has no legacy form or
// the solvers have to be graded.
Problem with_tests_made(Problem problem, Version version, grade::Context& context,
                        Contents& contents) {
    const bool derives =
        problem.time_rule && version == Version::legacy &&
        (problem.format != Format::icpc_legacy || problem.aggregation == Aggregation::subtasks);
    const grade::Prepared prepared = prepare::prepare_problem(
        std::move(problem), context,
        {.until = derives ? prepare::Stage::derive_time_limit : prepare::Stage::make_tests});
    if (!prepared->faults().empty())
        throw JudgeError(prepared->id + ": " + prepared->faults().front().message.jury);
    if (derives) {
        contents.note("domjudge-problem.ini: the time limit of " +
                      seconds_text(prepared->limits.time) +
                      " was derived on this host. To choose it, set limits.time_limit.");
    }
    return Problem(*prepared);
}

}  // namespace

Exported export_problem(Problem problem, Version version, const fs::path& zip,
                        grade::Context& context) {
    check_destination(zip, problem);
    prepare::drop_stray_checkers(problem, context.compiler().languages());
    refuse_inexpressible(problem, version);

    Contents contents;
    Problem ready = with_tests_made(std::move(problem), version, context, contents);
    if (!ready.is_icpc()) arrange_as_icpc(ready, contents);
    const Origin origin(ready);
    const Job job{ready, origin, context.compiler().languages(), version, contents};
    add_manifest(job, add_statements(job));
    add_data(job);
    add_programs(job);
    add_solvers(job, job.legacy() ? grade_as_legacy(ready, context, contents) : Acceptances());
    add_tool_notes(job);
    write_zip(contents, zip);
    return {ready.tests.size(), ready.solvers.size(), contents.notes()};
}

}  // namespace judge::authoring
