#include "package/icpc/reader.hpp"

#include "base/error.hpp"
#include "package/bapctools/reader.hpp"
#include "package/icpc/constants.hpp"
#include "package/icpc/groups.hpp"
#include "package/icpc/inclusion.hpp"
#include "package/icpc/solvers.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

// Each entry of the folder is a program. Headers and notes that lie beside them are not.
std::vector<Source> read_programs(const fs::path& folder, const Tree& tree) {
    std::vector<Source> programs;
    std::vector<SourceFile> headers;
    for (const TreeEntry& entry : tree.list(folder)) {
        const bool is_script = !entry.is_folder && (entry.name == "build" || entry.name == "run");
        if (is_script) return {read_source(folder, tree)};
        if (is_note(entry)) continue;
        Source source = read_source(entry.path, tree);
        if (!entry.is_folder && is_header(entry.path)) {
            headers.push_back(source.files.front());
        } else {
            programs.push_back(std::move(source));
        }
    }
    for (Source& program : programs) {
        if (!fs::is_directory(program.path))
            program.files.insert(program.files.end(), headers.begin(), headers.end());
    }
    return programs;
}

std::vector<Source> find_validators(const IcpcLayout& layout) {
    const Tree& tree = layout.tree();
    if (auto one = layout.part("output_validator")) {
        const std::vector<TreeEntry> entries = tree.list(*one);
        if (entries.size() == 1 && entries.front().is_folder) one = entries.front().path;
        if (!entries.empty()) return {read_source(*one, tree)};
    }
    const auto several = layout.part("output_validators");
    return several ? read_programs(*several, tree) : std::vector<Source>();
}

void read_validators(const IcpcLayout& layout, const Metadata& metadata, Problem& problem) {
    const bool needed =
        metadata.interactive || problem.most_passes > 1 || metadata.custom_validator == true;
    // Only a legacy package has to ask for its validators.
    const bool by_default = !metadata.legacy || layout.part("output_validator");
    if (!needed && !metadata.custom_validator.value_or(by_default)) {
        if (!layout.part("output_validators")) return;
        problem.warnings.push_back(layout.part("output_validators")->string() +
                                   ": unused, as problem.yaml does not say 'validation: custom'.");
        return;
    }
    for (Source& validator : find_validators(layout)) {
        problem.checkers.push_back(with_constants(std::move(validator), problem.constants));
    }
    if ((needed || !layout.tree().ignored().empty()) && problem.checkers.empty()) {
        const std::set<fs::path>& ignored = layout.tree().ignored();
        if (!ignored.empty()) {
            throw InputError(ignored.begin()->string(),
                             "is ignored for its name, which leaves no output validator",
                             "Use only letters, digits, '_', '.' and '-'");
        }
        throw InputError(
            layout.root().string(), "needs an output validator, but has none",
            metadata.legacy ? "Add one to output_validators/" : "Add output_validator/");
    }
    if (problem.checkers.size() > 1 && (metadata.interactive || problem.most_passes > 1)) {
        throw InputError(layout.root().string(),
                         "has several output validators, but only one can interact",
                         "Keep one of them");
    }
    if (!metadata.interactive) return;
    problem.task = InteractiveTask{std::move(problem.checkers.front())};
    problem.checkers.clear();
}

void read_scorer(const IcpcLayout& layout, Problem& problem) {
    const auto folder = layout.part("graders");
    std::vector<Source> graders =
        folder ? read_programs(*folder, layout.tree()) : std::vector<Source>();
    if (graders.size() > 1)
        throw InputError(folder->string(), "holds several graders", "Keep one of them");
    if (!graders.empty()) problem.scorer = std::move(graders.front());
}

void read_included(const IcpcLayout& layout, Problem& problem) {
    const auto folder = layout.part("include");
    if (!folder) return;
    for (const TreeEntry& language : layout.tree().list(*folder)) {
        if (!language.is_folder || layout.tree().list(language.path).empty()) continue;
        problem.included[to_lower(language.name)] =
            with_constants(read_source(language.path, layout.tree()), problem.constants).files;
    }
}

void read_input_validators(const IcpcLayout& layout, Problem& problem) {
    using Kind = InputValidator::Kind;
    for (const char* name : {"input_validators", "input_format_validators"}) {
        const auto folder = layout.part(name);
        if (!folder) continue;
        for (Source& source : read_programs(*folder, layout.tree())) {
            const std::string suffix = suffix_of(source.path);
            const Kind kind = suffix == ".ctd"    ? Kind::checktestdata
                              : suffix == ".viva" ? Kind::viva
                                                  : Kind::icpc;
            if (kind != Kind::icpc) source.files.resize(1);
            problem.validators.push_back(
                {with_constants(std::move(source), problem.constants), kind});
        }
    }
}

}  // namespace

Problem read_icpc_package(const ProblemFolder& folder, const ReadOptions& options) {
    const Reading reading = options.reading;
    const IcpcLayout layout(folder.path, folder.linked);
    Problem problem{.id = name_of(folder.path), .folders = layout.folders()};
    const Metadata metadata = read_metadata(layout, problem);
    read_validators(layout, metadata, problem);
    read_scorer(layout, problem);
    read_included(layout, problem);
    if (const auto library = layout.library())
        problem.library = read_source(*library, layout.tree()).files;

    const RecipeFile recipes = read_recipes(layout, reading, problem);
    if (reading != Reading::for_grading) read_input_validators(layout, problem);
    DataNode tests = read_data(layout, recipes.tests, reading, problem.warnings);
    follow_generators_yaml(layout, options, tests, problem);
    include_tests(recipes.includes, tests);
    finish_data(tests, metadata.interactive, reading, problem.warnings);
    read_groups(tests, metadata, reading, problem);
    if (problem.tests.empty()) {
        throw InputError(folder.path.string(), "has no tests",
                         "Add pairs of NAME.in and NAME.ans to data/secret");
    }
    read_solvers(layout, reading, problem);
    choose_default_solution(problem);
    const auto data = layout.part("data");
    for (const fs::path& path : layout.tree().ignored()) {
        // The format allows such files, so only one among the tests is held against the package.
        (data && is_within(path, *data) ? problem.warnings : problem.assumptions)
            .push_back(path.string() +
                       ": ignored, as the format allows only letters, digits, '_', '.' "
                       "and '-' in names.");
    }
    return problem;
}

}  // namespace judge::package
