#include "verify/audit/inputs.hpp"

#include "grade/test_files.hpp"
#include "prepare/validators.hpp"

namespace judge::verify {
namespace {

struct InputCase {
    const Test* test;
    bool should_pass;
    std::string key;
    std::optional<prepare::Rejection> rejection;
};

std::string key_of(const Test& test, bool should_pass, Digests& digests) {
    const Digest& input = digests.of(test.input);
    Key key;
    key.add(should_pass ? input.text_hash : input.hash);
    prepare::add_validation_settings(test, key);
    for (const auto& [name, path] : test.files) key.add(name).add(digests.of(path).hash);
    return key.hex();
}

std::vector<InputCase> list_input_cases(VerifyContext& context) {
    const SelfTests& own = context.problem.self_tests;
    std::vector<InputCase> cases;
    for (const auto* tests : {&context.problem.tests, &own.valid_inputs, &own.valid_outputs,
                              &own.invalid_outputs, &own.invalid_inputs}) {
        const bool should_pass = tests != &own.invalid_inputs;
        for (const Test& test : *tests)
            cases.push_back({&test, should_pass, key_of(test, should_pass, context.digests)});
    }
    return cases;
}

void validate(InputCase& input, const prepare::Validators& validators, cache::RecordCache& records,
              VerifyContext& context) {
    if (const auto record = records.find(input.key)) {
        if (!record->fields.empty()) input.rejection = {record->fields.at(0), record->fields.at(1)};
        return;
    }
    const Test& test = *input.test;
    const auto rejection = context.problem.files().reading([&](const grade::ReadFile& read) {
        check::Case data = grade::read_case(context.problem, test, read);
        // An invalid input may be invalid for its line ends alone.
        if (!input.should_pass) data.input = read(test.input);
        return validators.validate(test, data);
    });
    input.rejection = rejection;
    if (rejection && rejection->gave_up) return;
    records.write(input.key,
                  rejection ? Strings{rejection->validator, rejection->message} : Strings());
}

void report_input(const InputCase& input, bool all_usable, Findings& findings) {
    const Subject subject{input.test->name, input.test->input};
    const auto& rejection = input.rejection;
    const std::string said = rejection ? describe(*rejection) : "";
    if (rejection && rejection->gave_up) {
        findings.error(
            "validator-failed", subject,
            with_remedy(
                said, "Mend the validator, or raise limits.validation_time or validation_memory"));
    } else if (rejection && input.should_pass) {
        findings.error("input-invalid", subject,
                       with_remedy(said, "Mend the input, or the validator if the input is right"));
    } else if (!rejection && !input.should_pass && all_usable) {
        findings.error("validator-too-lenient", subject,
                       "no input validator rejects this invalid input. Tighten one, or remove the "
                       "case if it is valid.");
    }
}

void report_unusable(const prepare::Validators& validators, VerifyContext& context) {
    for (const prepare::UnusableValidator& validator : validators.unusable()) {
        const Subject subject{validator.path.filename(), validator.path};
        if (validator.host_lacks_it) {
            context.findings.warning("not-checked", subject,
                                     "this input validator is not run: " + validator.reason);
        } else {
            context.findings.error(
                "validator-failed", subject,
                with_remedy("this input validator " + validator.reason, "Mend it"));
        }
    }
    if (validators.empty() && validators.unusable().empty()) {
        context.findings.warning(
            "not-checked", {"input validators"},
            with_remedy("there is no input validator, so the inputs are not checked",
                        hints_for(context.problem.format).add_validator));
    }
}

}  // namespace

void audit_inputs(VerifyContext& context) {
    const prepare::Validators validators(context.problem, context.grading);
    report_unusable(validators, context);
    const bool all_usable = !validators.empty() && validators.unusable().empty();
    std::vector<InputCase> cases = list_input_cases(context);
    if (!validators.empty()) {
        cache::RecordCache records(context.grading.cache(),
                                   host_key(context, "inputs").add(validators.identity()).hex(),
                                   context.use_cache);
        Progress::Stage stage(context.grading.progress(), "validating inputs", cases.size());
        context.grading.pool().for_each(cases.size(), [&](std::size_t index) {
            validate(cases[index], validators, records, context);
            stage.step();
        });
        records.save();
    }
    for (const InputCase& input : cases) report_input(input, all_usable, context.findings);
}

}  // namespace judge::verify
