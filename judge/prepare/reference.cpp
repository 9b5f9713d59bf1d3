#include "prepare/reference.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/log.hpp"
#include "grade/building.hpp"
#include "package/icpc/constants.hpp"
#include "package/package.hpp"
#include "package/sources.hpp"
#include "prepare/includes.hpp"

namespace judge::prepare {
namespace {

std::vector<package::TreeEntry> generators_in(const Problem& problem) {
    const package::Tree tree = package::Tree::of(problem);
    const auto folder = tree.find(problem.folder, hints_for(problem.format).generators_folder);
    if (!folder || !fs::is_directory(*folder)) return {};
    std::vector<package::TreeEntry> entries = tree.list(*folder);
    std::erase_if(entries, [](const package::TreeEntry& entry) {
        return package::is_note(entry) || package::is_header(entry.path) ||
               has({".exe", ".jar", ".lock"}, suffix_of(entry.path));
    });
    return entries;
}

Source read_generator(const std::string& name, const Problem& problem) {
    std::error_code ignored;
    if (fs::exists(name, ignored)) return package::read_source_with_neighbours(name);
    Strings names;
    for (const package::TreeEntry& entry : generators_in(problem)) {
        if (!has({to_lower(entry.name), to_lower(entry.path.stem().native())}, to_lower(name))) {
            names.push_back(entry.name);
            continue;
        }
        return entry.is_folder ? package::read_source(entry.path, package::Tree::of(problem))
                               : package::read_source_with_neighbours(entry.path);
    }
    throw InputError("--generator",
                     "'" + name + "' is neither a path nor a generator of " + problem.id,
                     suggest(name, names, "Give the path of its source"));
}

Source if_installed(Source source, const Problem& problem, grade::Context& context) {
    context.compiler().installation_of(grade::language_of(source, problem, context.compiler()));
    return source;
}

}  // namespace

std::vector<Source> find_accepted_solvers(const Problem& problem, grade::Context& context) {
    std::vector<Source> sources;
    for (const Solver& solver : problem.solvers) {
        try {
            if (solver.accepted)
                sources.push_back(
                    if_installed(package::read_solver(solver, problem), problem, context));
        } catch (const InputError& error) {
            log::debug(solver.name + " cannot be the reference solver: " + error.what());
        }
    }
    // A problem's answers must not change because a language was added to the table.
    const Strings first_choices = context.compiler().languages().unyielding_codes();
    std::ranges::stable_partition(sources, [&](const Source& source) {
        return has(first_choices, grade::language_of(source, problem, context.compiler()).code);
    });
    return sources;
}

std::optional<Source> find_reference_solver(const Problem& problem, const std::string& chosen,
                                            grade::Context& context) {
    if (!chosen.empty())
        return if_installed(package::read_submission(chosen, problem), problem, context);
    if (problem.answer_maker) return problem.answer_maker;
    const std::vector<Source> accepted = find_accepted_solvers(problem, context);
    return accepted.empty() ? std::nullopt : std::optional(accepted.front());
}

std::size_t add_generator(const std::string& name, Problem& problem) {
    std::error_code ignored;
    const bool is_path = fs::exists(name, ignored);
    for (std::size_t index = 0; index < problem.generators.size(); ++index) {
        const Source& known = problem.generators[index];
        if (is_path ? fs::equivalent(known.path, name, ignored) : known.is_named(name))
            return index;
    }
    problem.generators.push_back(
        package::with_constants(read_generator(name, problem), problem.constants));
    if (problem.library.empty()) problem.library = package::read_bundled_library();
    add_included_headers(problem.generators.back(), problem);
    return problem.generators.size() - 1;
}

void require_sound(const Validators& validators) {
    for (const UnusableValidator& validator : validators.unusable()) {
        const std::string subject = "the input validator " + validator.path.string();
        if (!validator.host_lacks_it) throw JudgeError(subject + " " + validator.reason);
        log::warning(subject + " is not run: " + validator.reason);
    }
}

void warn_if_unvalidated(const Problem& problem) {
    if (!problem.validators.empty()) return;
    log::warning(problem.id + ": has no input validator, so inputs are not validated.");
}

}  // namespace judge::prepare
