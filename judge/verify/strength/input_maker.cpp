#include "verify/strength/input_maker.hpp"

#include <algorithm>
#include <ranges>

#include "grade/test_files.hpp"
#include "prepare/ad_hoc_tests.hpp"
#include "verify/strength/inputs/shrinking.hpp"
#include "verify/strength/mutation/literals.hpp"

namespace judge::verify {
namespace {

constexpr std::uint64_t largest_example_bytes = 16 * mib;

void limit_patience(exec::Command& command) {
    constexpr Duration patience = std::chrono::seconds(10);
    command.limits.cpu_time = std::min(command.limits.cpu_time, patience);
    command.limits.wall_time = std::min(command.limits.wall_time, wall_time_for(patience));
    command.limits.output_bytes = std::min(command.limits.output_bytes, 4 * largest_example_bytes);
}

// Libraries are long, and their numbers are not the problem's.
void add_numbers_in(const std::vector<SourceFile>& files, std::set<Number>& numbers) {
    for (const SourceFile& file : files) {
        if (file.contents.view().size() < 16 * kib) numbers.merge(numbers_in(file.contents.view()));
    }
}

}  // namespace

InputMaker::InputMaker(const grade::PreparedProblem& problem, const std::vector<Source>& solvers,
                       grade::Context& context)
    : problem_(problem),
      impatient_(context.runner(), {.on_start = limit_patience}),
      validators_(problem, context, prepare::Validators::Purpose::validating, &impatient_),
      generators_(problem, context, impatient_),
      groups_(group_inputs(problem)) {
    if (obstacle().empty()) merge_unenforced_groups();
    corpora_.resize(groups_.size());
    for (const InputValidator& validator : problem.validators) {
        add_numbers_in(validator.source.files, numbers_);
        for (const SourceFile& header : problem.library) {
            if (validator.source.mentions({header.name})) add_numbers_in({header}, numbers_);
        }
        for (const InputGroup& group : groups_) {
            const ValidatorArguments& given = group.pattern.validator_arguments;
            Strings words = prepare::stated_arguments(validator, group.pattern);
            append(words, given.environment);
            for (const ValidatorCall& call : given.calls.value_or(std::vector<ValidatorCall>()))
                append(words, call.arguments);
            numbers_.merge(numbers_in(join(words, " ")));
        }
    }
    for (const Source& solver : solvers) add_numbers_in(solver.files, numbers_);
}

std::string InputMaker::obstacle() const {
    if (!validators_.unusable().empty()) {
        return "the input validator " + validators_.unusable().front().path.filename().string() +
               " cannot be run";
    }
    return validators_.empty() ? "there is no input validator" : "";
}

bool InputMaker::accepts(const Test& test) const {
    return problem_.files().reading([&](const grade::ReadFile& read) {
        return !validators_.validate(test, grade::read_case(problem_, test, read));
    });
}

std::optional<Test> InputMaker::other_test_for(const NewInput& input) const {
    const auto is_alike =
        std::bind_front(are_graded_alike, std::cref(groups_[input.group].pattern));
    std::vector<Test> patterns = prepare::patterns_among(problem_.tests);
    if (std::ranges::all_of(patterns, is_alike)) return std::nullopt;
    for (Test& test : patterns) {
        test.given = {input.text};
        if (accepts(test)) return is_alike(test) ? std::nullopt : std::optional(test);
    }
    return std::nullopt;
}

bool InputMaker::is_valid(const NewInput& input) {
    const std::string key = input.key();
    if (const std::lock_guard lock(mutex_); validity_.contains(key)) return validity_.at(key);
    const bool is_valid = accepts(groups_[input.group].test_with(input.text));
    const std::lock_guard lock(mutex_);
    return validity_[key] = is_valid;
}

Bytes InputMaker::input_of(std::size_t test) const {
    return problem_.files().reading([&](const grade::ReadFile& read) {
        return problem_.as_given(read(problem_.tests[test].input)).detached();
    });
}

bool InputMaker::rejects_other_groups(std::size_t group) {
    for (const InputGroup& other : std::views::reverse(groups_)) {
        if (&other == &groups_[group]) continue;
        std::vector<std::size_t> tests = other.tests;
        std::ranges::stable_sort(
            tests, {}, [this](std::size_t test) { return input_bytes_of(problem_.tests[test]); });
        for (const std::size_t place : {tests.size() - 1, tests.size() / 2, std::size_t{0}}) {
            if (!is_valid({group, input_of(tests[place])})) return true;
        }
    }
    return false;
}

// A validator may be told the subtask and ignore it. A large input would then pass for one of the
// first subtask, so such groups count as one.
void InputMaker::merge_unenforced_groups() {
    std::vector<InputGroup> kept;
    std::optional<InputGroup> widest;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        if (rejects_other_groups(group)) {
            kept.push_back(groups_[group]);
        } else {
            widest = widest ? widest->joined_by(groups_[group]) : groups_[group];
        }
    }
    if (widest) kept.push_back(*widest);
    groups_ = std::move(kept);
    validity_.clear();
}

std::vector<Bytes> InputMaker::examples_for(std::size_t group) {
    const auto size_of = [this](std::size_t test) { return input_bytes_of(problem_.tests[test]); };
    // A group of large tests borrows the small ones of other groups.
    constexpr std::size_t most_borrowed = 10;
    std::vector<std::size_t> tests = groups_[group].tests;
    for (std::size_t test = 0, asked = 0; test < problem_.tests.size() && asked < most_borrowed;
         ++test) {
        if (std::ranges::count(tests, test) > 0 || size_of(test) > kib) continue;
        ++asked;
        if (is_valid({group, input_of(test)})) tests.push_back(test);
    }
    std::vector<std::uint64_t> sizes;
    std::ranges::transform(tests, std::back_inserter(sizes), size_of);
    // Large examples take much memory, so only the last group has them.
    const std::uint64_t most_bytes =
        group + 1 == groups_.size() ? largest_example_bytes : 512 * kib;
    std::vector<Bytes> examples;
    for (const std::size_t index : choose_examples(sizes)) {
        if (sizes[index] <= (examples.empty() ? largest_example_bytes : most_bytes))
            examples.push_back(input_of(tests[index]));
    }
    return examples;
}

Corpus* InputMaker::corpus_of(std::size_t group) {
    GroupCorpus& own = corpora_[group];
    const std::lock_guard lock(own.mutex);
    if (!own.is_read) {
        const std::vector<Bytes> examples = examples_for(group);
        if (!examples.empty()) own.corpus = make_corpus(examples, numbers_);
        own.is_read = true;
    }
    return own.corpus ? &*own.corpus : nullptr;
}

void InputMaker::widen(std::size_t group, const std::function<bool()>& must_stop) {
    Corpus* corpus = corpus_of(group);
    if (corpus == nullptr) return;
    corpora_[group].extremes = find_extremes(
        *corpus, [&](const Bytes& text) { return is_valid({group, text}); }, must_stop);
}

std::vector<NewInput> InputMaker::extremes() const {
    std::vector<NewInput> inputs;
    for (std::size_t group = groups_.size(); group-- > 0;) {
        for (const Bytes& text : corpora_[group].extremes) inputs.push_back({group, text});
    }
    std::ranges::stable_sort(inputs, {},
                             [](const auto& input) { return input.text.view().size(); });
    return inputs;
}

void InputMaker::walk(std::uint64_t seed, std::uint64_t number, Scale scale,
                      const std::function<bool(const NewInput&)>& visit) {
    Random random(seed, 2 * number + (scale == Scale::large ? 1 : 0));
    const std::size_t group = random.one_in(2) ? groups_.size() - 1 : random.below(groups_.size());
    const Corpus* corpus = corpus_of(group);
    std::optional<Document> document;
    if (const auto text = random.one_in(4) ? generators_.draw(scale, random) : std::nullopt) {
        if (!is_valid({group, *text}) || !visit({group, *text})) return;
        if (corpus != nullptr) document = corpus->format.grammar.parse(text->view());
    }
    if (corpus == nullptr) return;
    const std::vector<Document>& tests = corpus->documents;
    const bool keeps_size = document || random.one_in(3);
    if (!document) {
        const bool is_large = scale == Scale::large && keeps_size;
        document =
            tests[is_large ? tests.size() - 1 - random.below(std::min<std::size_t>(tests.size(), 3))
                           : random.below(corpus->small)];
    }
    const int steps = scale == Scale::large ? 4 : 12;
    for (int step = 0; step < steps; ++step) {
        auto next = step == 0 && !keeps_size ? rescaled(*document, scale, *corpus, random)
                                             : edited(*document, scale, *corpus, random);
        if (!next) continue;
        const NewInput input{group, Bytes(corpus->format.grammar.print(*next))};
        if (!is_valid(input)) continue;
        if (!visit(input)) return;
        document = std::move(next);
    }
}

NewInput InputMaker::shrink(const NewInput& input,
                            const std::function<bool(const NewInput&)>& still_fails,
                            std::size_t most_tries, const std::function<bool()>& must_stop) {
    const Corpus* corpus = corpus_of(input.group);
    const auto test = [&](const Bytes& text) {
        return is_valid({input.group, text}) && still_fails({input.group, text});
    };
    return {input.group,
            shrink_input(input.text, corpus != nullptr ? corpus->format : InputFormat(), test,
                         most_tries, must_stop)};
}

}  // namespace judge::verify
