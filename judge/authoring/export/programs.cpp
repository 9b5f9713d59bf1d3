// Writes the jury's programs, each with all that it needs in order to build.
#include "authoring/export/headers.hpp"
#include "authoring/export/parts.hpp"
#include "authoring/export/portable.hpp"
#include "authoring/export/testlib.hpp"
#include "package/names.hpp"
#include "toolchain/compile/scripts.hpp"
#include "toolchain/languages/detection.hpp"

namespace judge::authoring {
namespace {

// A lone file stays one unless it needs company, or settings name it: BAPCtools would look for its
// name with the suffix, and the format without.
void add_program(const Job& job, const std::string& parent, const Source& program,
                 bool is_named = false) {
    const std::vector<SourceFile> files = portable_files(job, program, Duty::other);
    if (files.size() == 1 && !fs::is_directory(program.path) && !is_named)
        return job.contents.add(parent + "/" + package::allowed_name(program.name),
                                files[0].contents);
    job.contents.add_folder(parent + "/" + program_name(program), files);
}

void add_output_validators(const Job& job) {
    const Problem& problem = job.problem;
    if (problem.checker_may_score)
        job.contents.note("output_validator: any points that the checker gives are not totalled.");
    if (problem.protocol == Protocol::testlib) {
        return job.contents.add(job.legacy() ? "output_validators/testlib" : "output_validator",
                                wrap_output_validator(problem));
    }
    for (const Source* program : problem.judging_programs()) {
        // DOMjudge wants a folder, even for one file.
        job.contents.add_folder(
            job.legacy() ? "output_validators/" + program_name(*program) : "output_validator",
            portable_files(job, *program, Duty::output_validator));
    }
}

bool has_own_arguments(const Problem& problem, const Source& validator) {
    for (const auto* tests : {&problem.tests, &problem.self_tests.invalid_inputs}) {
        for (const Test& test : *tests) {
            for (const auto& [name, arguments] : test.validator_arguments.by_name) {
                if (validator.is_named(name)) return true;
            }
        }
    }
    return false;
}

void add_input_validators(const Job& job) {
    using Kind = InputValidator::Kind;
    for (const auto& [source, kind] : job.problem.validators) {
        if (kind == Kind::testlib) {
            job.contents.add_folder("input_validators/" + program_name(source),
                                    wrap_input_validator(source, job.problem));
        } else if (kind == Kind::icpc && !toolchain::has_scripts(source) &&
                   toolchain::is_stray_file(source, job.languages)) {
            job.contents.note("input_validators/" + source.name +
                              ": left out, as it is not a program.");
        } else {
            add_program(job, "input_validators", source,
                        kind == Kind::icpc && has_own_arguments(job.problem, source));
        }
    }
    if (!job.problem.validators.empty()) return;
    job.contents.note("input_validators: the problem has none, but the format asks for one.");
}

// No judge runs them, but they let whoever gets the package make more tests.
void add_generators(const Job& job) {
    if (!job.problem.generators_yaml.empty()) {
        job.contents.note(
            "data: has no pictures, hints, sample dialogues or sample overrides that only "
            "generators.yaml gives. To export them, run 'bt generate' first.");
    }
    if (!job.problem.is_icpc() || !job.origin.part("generators")) return;
    if (job.legacy())
        return job.contents.note("generators: left out, as the legacy format has none.");
    std::vector<SourceFile> sources;
    for (const package::TreeEntry& file : job.origin.files_in("generators")) {
        if (is_c_or_cpp(file.name)) {
            sources.push_back({file.name, read_text(file.path)});
        } else {
            job.contents.copy("generators/" + file.name, file.path);
        }
    }
    job.contents.add("generators", with_headers(std::move(sources), job.problem.library));
}

}  // namespace

std::string program_name(const Source& program) {
    const fs::path name = program.name;
    return package::allowed_name(fs::is_directory(program.path) ? name.native()
                                                                : name.stem().native());
}

void add_programs(const Job& job) {
    const Problem& problem = job.problem;
    add_output_validators(job);
    add_input_validators(job);
    if (problem.scorer && problem.scored && problem.aggregation == Aggregation::legacy_scorers)
        add_program(job, "graders", *problem.scorer);
    for (const auto& [language, files] : problem.included)
        job.contents.add("include/" + language, files);
    if (!problem.is_icpc() && problem.included.contains("python3")) {
        job.contents.note(
            "include/python3: for other tools, the grader must be called main.py, and a "
            "submission solution.py.");
    }
    add_generators(job);
}

}  // namespace judge::authoring
