#include "batch/data_sets/task.hpp"

#include <map>

#include "model/c_like_text.hpp"

namespace judge::batch {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view evalplus_test =
#include "evalplus_test.py.inc"
    ;

// HumanEval's time is its own harness's, and EvalPlus's limits are its own for a whole task.
constexpr DataSetLimits humaneval_limits{3s, 2048 * mib};
constexpr DataSetLimits evalplus_limits{60s, 4096 * mib};
constexpr DataSetLimits other_sets_limits{15s, 2048 * mib};

std::string lines_of(const JsonValue& list) {
    std::string text;
    for (const JsonValue& line : list.items()) text += line.text() + "\n";
    return text;
}

// A few tests call a function that the prompt defines before the one that is asked for.
std::string helpers_for(const std::string& test, const std::string& prompt,
                        const std::string& entry_point) {
    std::string before = prompt.substr(0, prompt.rfind("def " + entry_point + "("));
    if (before.size() == prompt.size()) return "";
    for (const std::string& line : split(before, '\n')) {
        if (line.starts_with("def ") && holds_word(test, line.substr(4, line.find('(') - 4)))
            return before;
    }
    return "";
}

// A JSON string is a Python literal too.
std::string test_by_reference(const JsonValue& record, const std::string& entry_point) {
    if (!record["test"]) {
        record.with_remedy("Give its file whose name ends in -OriginFmt.jsonl.gz")
            .fail("is a task of MBPP+, whose inputs have lost their Python types");
    }
    const std::string inputs =
        "[" + record["base_input"].required().str() + "," + record["plus_input"].str() + "]";
    const std::string literal = replace_all(replace_all(inputs, "\\", "\\\\"), "'", "\\'");
    return std::string(evalplus_test) + "\n\napart_from_source(compare_with_reference)(" +
           entry_point + ", '" + entry_point + "', " + record["prompt"].str() +
           record["canonical_solution"].required().str() + ", '" + literal + "', " +
           format_number(record["atol"].number().value_or(0)) + ")\n";
}

void read_humaneval(const JsonValue& record, DataSetTask& task) {
    const std::string entry_point = record["entry_point"].text();
    task.prompt = record["prompt"].required().text();
    if (record["plus_input"]) {
        task.limits = evalplus_limits;
        task.for_solution = task.for_completion =
            package::as_test_code(test_by_reference(record, entry_point));
        return;
    }
    const std::string test = record["test"].required().text() + "\ncheck(" + entry_point + ")\n";
    const bool is_evalplus = test.find("def assertion(out, exp, atol)") != std::string::npos;
    task.limits = is_evalplus ? evalplus_limits : humaneval_limits;
    task.for_solution = task.for_completion = package::as_test_code(test);
    if (const std::string helpers = helpers_for(test, task.prompt, entry_point); !helpers.empty())
        task.for_solution = package::as_test_code(helpers + test);
}

void read_mbpp(const JsonValue& record, DataSetTask& task) {
    const std::string assertions = lines_of(record["test_list"]);
    if (assertions.empty()) record["test_list"].fail("is empty");
    // Hugging Face's copy of MBPP+ keeps MBPP's three beside its own.
    const std::string test = record["test"] ? record["test"].text() : assertions;
    task.limits = record["test"] ? evalplus_limits : other_sets_limits;
    task.for_solution = task.for_completion = package::as_test_code(
        lines_of(record["test_imports"]) + record["test_setup_code"].text() + "\n" + test);
}

void read_multipl_e(const JsonValue& record, DataSetTask& task) {
    static const std::map<std::string, std::string> codes{
        {"py", "python3"}, {"js", "javascript"}, {"cpp", "cpp"}, {"java", "java"}};
    const auto code = codes.find(record["language"].required().text());
    if (code == codes.end()) {
        record["language"]
            .with_remedy("Give the tasks for py, js, cpp or java")
            .fail("is " + record["language"].str() + ", for which there are no function tests");
    }
    task.language = code->second;
    // A precompiled header is used only if it comes first.
    task.prompt = replace_all(record["prompt"].required().text(),
                              "#include<assert.h>\n#include<bits/stdc++.h>\n",
                              "#include<bits/stdc++.h>\n#include<assert.h>\n");
    task.limits = other_sets_limits;
    std::string test = record["tests"].text();
    task.for_solution = task.for_completion = package::as_test_code(test);
    task.closes_completion = trim(test).starts_with('}');
    if (task.closes_completion)
        task.for_solution = package::as_test_code(test.erase(test.find('}'), 1));
}

// The test relies on the prompt's headers and imports, whichever the solution has.
std::string with_prompts_imports(const DataSetTask& task, std::string solution) {
    std::string imports;
    for (const std::string& line : split(task.prompt, '\n')) {
        if (line.starts_with("#include") || line.starts_with("import ")) imports += line + "\n";
    }
    const std::string code = without_comments_and_literals(solution);
    const bool has_package = task.language == "java" && trim(code).starts_with("package ");
    return solution.insert(has_package ? code.find(';') + 1 : 0, imports);
}

}  // namespace

std::string task_id_in(const JsonValue& record) {
    JsonValue id = package::field(record, "task_id");
    if (!id) id = record["name"];
    return id.is_number() ? id.str() : id.text();
}

DataSetTask read_task(const JsonValue& record) {
    DataSetTask task{.id = task_id_in(record)};
    if (task.id.empty()) record["task_id"].fail("is missing");
    if (record["test_list"]) {
        read_mbpp(record, task);
    } else if (record["entry_point"].is_text()) {
        read_humaneval(record, task);
    } else if (record["tests"].is_text()) {
        read_multipl_e(record, task);
    } else {
        record.fail("is a task of no data set that we know");
    }
    return task;
}

std::string fitted_solution(const DataSetTask& task, std::string solution) {
    if (task.language != "cpp" && task.language != "java") return solution;
    // The test's `main` goes inside the solution's class.
    const std::size_t class_end = solution.rfind('}');
    if (task.closes_completion && task.language == "java" && class_end != std::string::npos)
        solution.erase(class_end, 1);
    return with_prompts_imports(task, std::move(solution));
}

}  // namespace judge::batch
