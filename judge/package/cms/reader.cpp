#include "package/cms/reader.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "package/cms/gen.hpp"
#include "package/cms/score_types.hpp"
#include "package/cms/solvers.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

constexpr std::string_view task_yaml_keys =
    "name nome_breve title nome time_limit timeout memory_limit memlimit infile outfile n_input "
    "total_value output_only num_processes user_io public_testcases risultati score_type "
    "score_type_parameters score_precision score_mode output_only_testcases "
    "output_optional_testcases "
    "primary_language feedback_level version difficulty syllabuslevel token_mode token_initial "
    "token_max token_total token_max_number token_min_interval token_gen_initial token_gen_number "
    "token_gen_interval token_gen_time token_gen_max max_submission_number max_user_test_number "
    "min_submission_interval min_user_test_interval controller_time_limit "
    "controller_wall_time_limit controller_memory_limit controller_process_limit "
    "interactive_concurrent";

bool names_cms_settings(const fs::path& file) {
    std::error_code ignored;
    if (!fs::is_regular_file(file, ignored)) return false;
    const Bytes text = read_text(file);
    return std::ranges::any_of(
        split_words("time_limit timeout n_input nome_breve infile output_only"),
        [&text](const std::string& key) {
            return holds_word(text.view().substr(0, 64 * kib), key);
        });
}

fs::path old_task_yaml(const fs::path& folder) {
    return (folder / ".." / (name_of(folder) + ".yaml")).lexically_normal();
}

class CmsReader {
public:
    CmsReader(const ProblemFolder& place, const fs::path& file, Reading reading)
        : folder_(place),
          yaml_(Yaml::load(file)),
          is_task_makers_(suffix_of(file) == ".orig"),
          reading_(reading),
          problem_(olympiad_problem(Format::cms, place.path,
                                    is_task_makers_ ? Yaml() : setting("name", "nome_breve"))) {}

    Problem read() {
        refuse_other_types();
        yaml_.warn_of_unknown_keys(task_yaml_keys, problem_.warnings);
        read_task_type();
        read_olympiad_limits(setting("time_limit", "timeout"), setting("memory_limit", "memlimit"),
                             mib, problem_);
        find_cms_solvers(folder_, problem_);
        const CmsPlan plan = read_cms_plan(folder_, yaml_["n_input"], reading_, problem_);
        if (!plan.first_dependency.empty() && !is_task_makers_) {
            problem_.assumptions.push_back(plan.first_dependency +
                                           ": dependencies are applied, although CMS ignores them "
                                           "and task-maker wants a task.yaml.orig for them.");
        }
        arrange(plan, resolve_tests(plan.script, folder_, reading_, problem_));
        if (reading_ == Reading::whole) read_cms_checks(problem_);
        return std::move(problem_);
    }

private:
    // If both are missing, messages use today's name.
    Yaml setting(const char* key, const char* old_key) const {
        return yaml_[old_key].or_else(yaml_[key]);
    }

    void refuse_other_types() const {
        const auto refuse = [](const fs::path& file, const std::string& what) {
            throw InputError(
                file.string(), what + " is not supported",
                "Use a batch, communication or output-only task, with gen/GEN or gen/cases.gen");
        };
        if (const auto file = folder_.find_program({"check/controller", "cor/controller"}))
            refuse(folder_.root() / *file, "task-maker's interactive type, with a controller,");
        if (const auto file = folder_.find("gen/gen.toml")) refuse(*file, "task-maker's gen.toml");
        if (const auto file = folder_.find_program({"managers/generator"}))
            refuse(folder_.root() / *file,
                   "a Terry task, whose inputs are made for each contestant,");
        for (const char* key : {"output_only_testcases", "output_optional_testcases"}) {
            if (!yaml_[key].text().empty())
                yaml_[key].fail("the type BatchAndOutput is not supported",
                                "Remove the key to run a program on every test");
        }
    }

    // A key with no value means the standard stream, and a missing one does not.
    std::string stream_file(const std::string& key, const std::string& usual) {
        if (yaml_.has_key(key) || is_task_makers_) return read_stream_file(yaml_[key]);
        problem_.assumptions.push_back(yaml_[key].place() + ": is missing, so programs use " +
                                       usual +
                                       ", as in CMS. For the standard stream, set it to \"\".");
        return usual;
    }

    // Without its checker or manager, a task would be graded in quite another way.
    void warn_of_misnamed_programs() {
        if (read_process_count(yaml_["num_processes"]) > 1)
            problem_.warnings.push_back(
                yaml_["num_processes"].place() +
                ": ignored, as there is no manager such as check/manager.cpp.");
        if (!problem_.checkers.empty()) return;
        for (const char* name : {"check", "cor", "checker"}) {
            for (const fs::path& file : folder_.list(name)) {
                if (!has_source_suffix(file)) continue;
                problem_.warnings.push_back((folder_.root() / file).string() +
                                            ": is not used. Call a checker check/checker" +
                                            suffix_of(file) + ", and a manager check/manager" +
                                            suffix_of(file) + ".");
            }
        }
    }

    void read_task_type() {
        const bool is_output_only = yaml_["output_only"].flag(false);
        const auto manager =
            is_output_only ? std::nullopt : folder_.find_program({"check/manager", "cor/manager"});
        if (manager) {
            const bool has_stub = folder_.read_graders({"sol"}, {"stub", "grader"}, problem_);
            const Yaml streams = yaml_["user_io"];
            problem_.task = CommunicationTask{
                .manager = folder_.read_program(*manager, problem_),
                .processes = read_process_count(yaml_["num_processes"]),
                .standard_streams = streams ? streams.choice({"std_io", "fifo_io"}) == "std_io"
                                            : !has_stub || is_task_makers_};
            return;
        }
        const BatchTask batch{stream_file("infile", "input.txt"),
                              stream_file("outfile", "output.txt")};
        problem_.task = batch;
        if (is_output_only) problem_.task = OutputOnlyTask{batch};
        folder_.read_graders({"sol"}, {"grader"}, problem_);
        if (const auto checker = folder_.find_program({"check/checker", "cor/correttore"}))
            problem_.checkers.push_back(folder_.read_program(*checker, problem_));
        warn_of_misnamed_programs();
    }

    void arrange(const CmsPlan& plan, std::vector<Test> tests) {
        for (std::size_t index = 0; index < tests.size(); ++index)
            tests[index].validator_arguments.environment = {"TM_TESTCASE=" + std::to_string(index)};
        const Yaml type = yaml_["score_type"];
        const Yaml parameters = yaml_["score_type_parameters"];
        const bool is_stated = type && parameters && yaml_["n_input"];
        if (!is_stated && (parameters || (type && !is_task_makers_))) {
            problem_.warnings.push_back(type.or_else(parameters).place() +
                                        ": ignored, as CMS reads score_type, score_type_parameters "
                                        "and n_input only together.");
        }
        if (!is_stated && plan.has_subtasks) return arrange_as_scripted(plan, std::move(tests));

        for (std::size_t index = 0; index < tests.size(); ++index)
            add_validation(plan.subtasks.at(plan.owners.at(index)).validation, tests[index]);
        if (is_stated) return arrange_by_score_type(std::move(tests), type, parameters, problem_);
        const double total = yaml_["total_value"].number(0, most_subtask_points).value_or(100);
        const auto count = static_cast<double>(std::max<std::size_t>(tests.size(), 1));
        arrange_sum(std::move(tests), total / count, problem_);
    }

    void arrange_as_scripted(const CmsPlan& plan, std::vector<Test> tests) {
        const Yaml type = yaml_["score_type"];
        if (is_task_makers_ && has({"groupmul", "groupthreshold"}, to_lower(type.text())))
            type.fail("task-maker has only sum and min",
                      "For this type, write a task.yaml with score_type_parameters and n_input");
        const bool sums =
            is_task_makers_ &&
            (type ? type.choice({"sum", "min", "groupmin"}) == "sum" : plan.subtasks.size() == 1);
        arrange_subtasks(std::move(tests), plan.subtasks,
                         sums ? Subtask::ScoreAggregation::sum : Subtask::ScoreAggregation::min,
                         problem_);
        const double total = *problem_.root.subtask.max_score;
        if (std::abs(total - 100) < 1e-6 || is_task_makers_) return;
        problem_.warnings.push_back(plan.subtasks.back().place + ": the subtasks add up to " +
                                    format_number(total) + ", and CMS refuses any total but 100.");
    }

    TaskFolder folder_;
    Yaml yaml_;
    /// task-maker's own file has other defaults than CMS's.
    bool is_task_makers_;
    Reading reading_;
    Problem problem_;
};

}  // namespace

std::optional<fs::path> find_task_yaml(const Tree& tree, const fs::path& folder) {
    if (auto original = tree.find(folder, "task.yaml.orig")) return original;
    return tree.find_yaml(folder, "task");
}

bool is_cms_task(const fs::path& folder) {
    const Tree tree({"/"});
    const auto file = find_task_yaml(tree, folder);
    if (!file)
        return tree.find(folder, "input/input0.txt") && names_cms_settings(old_task_yaml(folder));
    return names_cms_settings(*file) || tree.find(folder, "managers") ||
           tree.find(folder, "gen/GEN") || tree.find(folder, "gen/cases.gen");
}

Problem read_cms_task(const ProblemFolder& folder, const ReadOptions& options) {
    const auto file = find_task_yaml(Tree(folder.bounds()), folder.path);
    if (file) return CmsReader(folder, *file, options.reading).read();
    throw InputError(
        old_task_yaml(folder.path).string(), "holds a CMS task's settings outside its folder",
        "Move it to " + (folder.path / "task.yaml").string() + ", or pass --plain to ignore it");
}

}  // namespace judge::package
