#include "verify/strength/solver_mutants.hpp"

#include <algorithm>

#include "base/encoding.hpp"
#include "base/log.hpp"
#include "grade/building.hpp"
#include "verify/strength/mutation/schema.hpp"

namespace judge::verify {
namespace {

constexpr std::size_t largest_pack = 12;

std::optional<Dialect> dialect_of(const toolchain::Language& language) {
    const std::string& code = language.variant_of.empty() ? language.code : language.variant_of;
    if (code == "c" || code == "cpp") return Dialect::c;
    if (code == "python3" || code == "python2") return Dialect::python;
    return std::nullopt;
}

// The longest of its sources. Headers and short files are mostly libraries.
std::size_t file_to_change(const Source& source, const toolchain::Language& language) {
    const auto weight = [&language](const SourceFile& file) {
        return std::pair(has(language.extensions, fs::path(file.name).extension().native()),
                         file.contents.view().size());
    };
    return static_cast<std::size_t>(std::ranges::max_element(source.files, {}, weight) -
                                    source.files.begin());
}

// Every line of the file that the compiler's messages point to, notes on macros and templates too.
std::set<std::size_t> lines_blamed(const std::string& messages, const std::string& file) {
    std::set<std::size_t> lines;
    bool is_in_error = false;
    for (const std::string& message : split(messages, '\n')) {
        if (message.find(": warning: ") != message.npos) is_in_error = false;
        if (message.find(": error: ") != message.npos) is_in_error = true;
        const std::size_t name = message.find(file + ":");
        if (name == message.npos || (!is_in_error && message.find("required from") == message.npos))
            continue;
        lines.insert(std::strtoul(message.c_str() + name + file.size() + 1, nullptr, 10));
    }
    return lines;
}

// A long line is shown from a little before the change.
std::string line_around(std::string_view text, std::size_t offset) {
    constexpr std::size_t most_before = 60;
    const std::size_t start = start_of_line(text, line_at(text, offset));
    const std::size_t from =
        offset - start > most_before ? character_start(text, offset - most_before) : start;
    const std::string line = replace_all(trim(first_line(text.substr(from))), "\t", " ");
    return escape_line((from > start ? "..." : "") + shorten(line, 140));
}

}  // namespace

SolverMutants::SolverMutants(const AcceptedSolver& solver, StrengthContext& context)
    : solver_(solver), context_(context), dialect_(dialect_of(*solver.program.language)) {
    if (!dialect_) return;
    file_ = file_to_change(solver.source, *solver.program.language);
    text_ = solver.source.files[file_].contents.view();
    mutants_ = find_mutants(text_, *dialect_);
    fates_.resize(mutants_.size());
    families_.resize(mutants_.size());
}

Fate SolverMutants::fate_of(std::size_t mutant) const {
    const std::lock_guard lock(mutex_);
    return fates_[mutant];
}

void SolverMutants::set_fate(std::size_t mutant, Fate fate) {
    const std::lock_guard lock(mutex_);
    fates_[mutant] = std::max(fates_[mutant], fate);
}

std::vector<std::size_t> SolverMutants::with_fate(std::initializer_list<Fate> fates) const {
    std::vector<std::size_t> found;
    for (std::size_t mutant = 0; mutant < size(); ++mutant) {
        if (std::ranges::count(fates, fate_of(mutant)) > 0) found.push_back(mutant);
    }
    return found;
}

std::size_t SolverMutants::splits() const {
    const std::lock_guard lock(mutex_);
    return splits_;
}

Source SolverMutants::with_text(std::string text) const {
    Source source = solver_.source;
    source.files[file_].contents = Bytes(std::move(text));
    return source;
}

Source SolverMutants::source_of(const std::vector<std::size_t>& mutants) const {
    std::vector<const Mutant*> changes;
    changes.reserve(mutants.size());
    for (const std::size_t mutant : mutants) changes.push_back(&mutants_[mutant]);
    return with_text(with_changes(text_, changes));
}

LineChange SolverMutants::change_of(std::size_t mutant) const {
    const Mutant& change = mutants_[mutant];
    const bool is_one_of_several =
        fs::path(solver_.name).filename() != solver_.source.files[file_].name;
    return {escape_line(solver_.name +
                        (is_one_of_several ? "/" + solver_.source.files[file_].name : "")),
            line_at(text_, change.span.begin), name_of(change.mistake),
            line_around(text_, change.span.begin),
            line_around(with_changes(text_, {&change}), change.span.begin)};
}

SolverMutants::Schema SolverMutants::build_schema() const {
    constexpr int most_attempts = 4;
    std::vector<std::size_t> held;
    for (std::size_t mutant = 0; mutant < size(); ++mutant) {
        if (mutants_[mutant].role) held.push_back(mutant);
    }
    for (int attempt = 0; attempt < most_attempts && !held.empty(); ++attempt) {
        grade::Runnable program = grade::build_submission(
            context_.problem, with_text(schema_of(text_, mutants_, held)), context_.grading);
        if (program.result.ok) return {std::move(program), {held.begin(), held.end()}};
        log::debug("the mutant schema of " + solver_.name +
                   " does not compile: " + program.result.output);
        // Those on the lines at fault are left to be compiled one by one.
        const std::set<std::size_t> lines =
            lines_blamed(program.result.output, solver_.source.files[file_].name);
        const auto is_blamed = [&](std::size_t mutant) {
            const Span& span = mutants_[mutant].context;
            const auto line = lines.lower_bound(line_at(text_, span.begin));
            return line != lines.end() && *line <= line_at(text_, span.end);
        };
        if (std::erase_if(held, is_blamed) == 0) break;
    }
    return {};
}

const SolverMutants::Schema& SolverMutants::schema() {
    return schema_.get([this] { return build_schema(); });
}

bool SolverMutants::is_costly(std::size_t mutant) {
    return dialect_ == Dialect::c && !schema().held.contains(mutant);
}

grade::Runnable SolverMutants::build_alone(std::size_t mutant) const {
    return grade::build_submission(context_.problem, source_of({mutant}), context_.grading);
}

grade::Runnable SolverMutants::program_for(const std::vector<std::size_t>& mutants) {
    if (is_costly(mutants.front())) return build_alone(mutants.front());
    if (dialect_ == Dialect::c) {
        grade::Runnable program = schema().program;
        program.program.environment.push_back(schema_setting(mutants, size()));
        return program;
    }
    const Source source = source_of(mutants);
    auto staged = grade::stage_unchecked(context_.problem, source, context_.grading);
    return staged ? std::move(*staged)
                  : grade::build_submission(context_.problem, source, context_.grading);
}

std::vector<std::vector<std::size_t>> SolverMutants::partition(
    const std::vector<std::size_t>& mutants) {
    std::unique_lock lock(mutex_);
    const std::vector<std::size_t> families = families_;
    lock.unlock();
    std::vector<std::vector<std::size_t>> packs;
    for (const std::size_t mutant : mutants) {
        const auto clashes = [&](std::size_t other) {
            return families[other] != families[mutant] || is_costly(other) || is_costly(mutant) ||
                   mutants_[other].context.overlaps(mutants_[mutant].context);
        };
        const auto pack = std::ranges::find_if(packs, [&](const auto& members) {
            return members.size() < largest_pack && std::ranges::none_of(members, clashes);
        });
        (pack == packs.end() ? packs.emplace_back() : *pack).push_back(mutant);
    }
    return packs;
}

std::vector<Pack> SolverMutants::packs_of(const std::vector<std::size_t>& mutants) {
    std::vector<Pack> packs;
    std::ranges::transform(
        partition(mutants), std::back_inserter(packs),
        [this](const auto& members) { return Pack{members, program_for(members)}; });
    return packs;
}

std::vector<std::size_t> SolverMutants::failing_members(const Pack& pack, const Fails& fails) {
    if (pack.program.result.ok && !fails(pack.program)) return {};
    if (pack.members.size() == 1) return pack.members;
    const auto middle = pack.members.begin() + std::ssize(pack.members) / 2;
    std::vector<std::size_t> failing;
    for (const auto& half :
         {std::vector(pack.members.begin(), middle), {middle, pack.members.end()}})
        std::ranges::copy(failing_members({half, program_for(half)}, fails),
                          std::back_inserter(failing));
    if (!failing.empty()) return failing;
    const std::lock_guard lock(mutex_);
    // Unless one of the halves has just been split for this same reason.
    const auto is_kin = [&](std::size_t one) { return families_[one] == families_[*middle]; };
    if (!std::ranges::all_of(pack.members, is_kin)) return {};
    ++splits_;
    std::for_each(middle, pack.members.end(),
                  [this](std::size_t one) { families_[one] = splits_; });
    return {};
}

}  // namespace judge::verify
