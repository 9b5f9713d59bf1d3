#include "prepare/test_rule.hpp"

#include "base/error.hpp"
#include "base/yaml.hpp"
#include "prepare/test_parts.hpp"

namespace judge::prepare {
namespace {

// A test's settings are read before its generator runs, so these would go unheeded.
void refuse_written_settings(const exec::Outcome& outcome, const std::string& who) {
    const auto written = outcome.read_file("testcase.yaml");
    if (!written) return;
    const Strings harmless = {"hint", "description", "input_visualizer_args",
                              "output_visualizer_args"};
    try {
        for (const auto& [key, value] : Yaml::parse(written->view(), "testcase.yaml").entries()) {
            if (has(harmless, key)) continue;
            value.fail("a generator cannot set this", "Give it under 'yaml' in generators.yaml");
        }
    } catch (const InputError& error) {
        throw JudgeError(for_anyone(who + " wrote settings") +
                         for_jury(std::string(": ") + error.what()));
    }
}

RuleFiles run_with_retries(const Problem& problem, const Recipe& recipe,
                           const grade::Runnable& generator, exec::Runner& runner) {
    const TestRule& rule = *recipe.rule;
    const std::string who = "the generator " + problem.generators.at(*recipe.generator).name;
    const exec::RunLimits limits = making_limits(problem.limits);
    for (int attempt = 1;; ++attempt) {
        const auto seed = (rule.seed + static_cast<std::uint32_t>(attempt - 1)) % seed_modulus;
        Strings arguments = recipe.arguments;
        for (std::string& word : arguments)
            word = replace_all(word, seed_placeholder, std::to_string(seed));
        const exec::Outcome outcome = runner.run({.program = generator.program,
                                                  .arguments = arguments,
                                                  .limits = limits,
                                                  .keep_scratch = true});
        // Our limits are not those of BAPCtools, so passing one must not lead to another seed.
        const bool is_last = attempt == rule.attempts || outcome.stop != exec::Stop::none;
        if (is_last) require_success(outcome, limits, who);
        if (!outcome.succeeded()) continue;

        std::optional<Bytes> input = outcome.read_file("testcase.in");
        if (const Bytes printed = outcome.read_output(); !input && !printed.view().empty())
            input = printed;
        if (!input && !is_last) continue;
        if (!input)
            throw JudgeError(for_anyone(who + " printed nothing, and wrote no testcase.in"));
        if (!rule.has_settings) refuse_written_settings(outcome, who);
        return {input, outcome.read_file("testcase.ans"), outcome.read_file("testcase.out")};
    }
}

}  // namespace

RuleFiles follow_rule(const Problem& problem, const Recipe& recipe,
                      const grade::Runnable* generator, exec::Runner& runner) {
    const TestRule& rule = *recipe.rule;
    RuleFiles files;
    if (generator != nullptr) files = run_with_retries(problem, recipe, *generator, runner);
    if (rule.input) files.input = rule.input;
    if (rule.answer) files.answer = rule.answer;
    if (rule.output) files.output = rule.output;
    if (!files.answer && rule.answer_from == TestRule::Answer::nothing) files.answer = Bytes();
    const auto require = [](const std::optional<Bytes>& file, const std::string& name) {
        if (!file) throw JudgeError(for_anyone("its generator wrote no " + name));
    };
    if (rule.answer_from == TestRule::Answer::generator) require(files.answer, "testcase.ans");
    if (rule.makes_output) require(files.output, "testcase.out");
    return files;
}

Bytes generate_input(const Problem& problem, Recipe recipe, const grade::Runnable& generator,
                     exec::Runner& runner) {
    if (problem.generators_yaml.empty()) return make_input(problem, recipe, generator, runner);
    recipe.rule.emplace();
    return follow_rule(problem, recipe, &generator, runner).input.value();
}

void add_rule(const TestRule& rule, const Strings& arguments, Key& key) {
    const bool has_seed = has_placeholder(arguments, seed_placeholder);
    key.add_numbers(has_seed ? rule.seed : 0, rule.attempts, rule.answer_from, rule.makes_output,
                    rule.has_settings);
    for (const std::optional<Bytes>& text : {rule.input, rule.answer, rule.output})
        key.add(text ? "given" : "").add(text.value_or(Bytes()).view());
}

}  // namespace judge::prepare
