#include "package/cms/cases_gen.hpp"

#include "package/cms/constraint.hpp"

namespace judge::package {
namespace {

/// The generators, or the validators.
class NamedPrograms {
public:
    struct Program {
        fs::path path;
        /// A generator's names for its arguments, or the variables that a validator is given.
        Strings parameters;
        ScriptLine line;
    };

    explicit NamedPrograms(const char* kind) : kind_(kind) {}

    void define(const Strings& words, const ScriptLine& line) {
        if (!programs_.emplace(words[0], Program{words[1], {words.begin() + 2, words.end()}, line})
                 .second)
            line.fail("there is already a " + kind_ + " '" + words[0] + "'", "Rename one of them");
        if (usual_.empty() || words[0] == "default") usual_ = words[0];
    }

    const Program& find(const std::string& name, const ScriptLine& line) const {
        if (const auto found = programs_.find(name); found != programs_.end()) return found->second;
        Strings names;
        for (const auto& [known, program] : programs_) names.push_back(known);
        line.fail("there is no " + kind_ + (name.empty() ? " yet" : " '" + name + "'"),
                  suggest(name, names, "Define it further up, with its name and its path"));
    }

    /// The one named `default`, or else the first. Empty if there is none.
    const std::string& usual() const { return usual_; }

private:
    std::string kind_;
    std::map<std::string, Program> programs_;
    std::string usual_;
};

class CasesReader {
public:
    CasesReader(const TaskFolder& folder, Reading reading, CmsPlan& plan, Problem& problem)
        : folder_(folder), reading_(reading), plan_(plan), problem_(problem) {}

    void read(const ScriptLine& line) {
        const std::string text(trim(line.text.substr(0, line.text.find('#'))));
        if (text.empty()) return;
        if (!text.starts_with(':')) return add_test(generator_, line.words_of(text), line);
        const std::string_view command = trim(std::string_view(text).substr(1));
        const std::size_t blank = std::min(command.find_first_of(" \t"), command.size());
        read_command(to_lower(command.substr(0, blank)), trim(command.substr(blank)), line);
    }

    void finish() const {
        for (const Constraint& constraint : all_constraints_)
            constraint.warn_of_unknown_variables(parameters_, problem_.warnings);
    }

private:
    void read_command(const std::string& name, std::string_view rest, const ScriptLine& line) {
        const Strings known = split_words("gen val constraint subtask stdep copy run");
        if (!has(known, name))
            line.fail("'" + name + "' is not a command",
                      "Use GEN, VAL, CONSTRAINT, SUBTASK, STDEP, COPY or RUN");
        const Strings words = split_words(rest);
        if (name == "stdep") return plan_.depend_on(words, line);
        if (words.empty())
            line.fail("the command has no arguments", "Add them, or remove the line");
        if (name == "constraint") {
            (plan_.has_subtasks ? own_constraints_ : constraints_)
                .push_back(all_constraints_.emplace_back(rest, line));
        } else if (name == "subtask") {
            open_subtask(words, line);
        } else if (name == "copy") {
            require_subtask(line);
            plan_.add_copy(std::string(rest), line);
        } else if (name == "run") {
            add_test(words.front(), line.words_of(rest.substr(words.front().size())), line);
        } else if (words.size() > 1) {
            (name == "gen" ? generators_ : validators_).define(words, line);
            if (name == "gen") append(parameters_, Strings(words.begin() + 2, words.end()));
        } else if (name == "gen") {
            require_subtask(line);
            generators_.find(words.front(), line);
            generator_ = words.front();
        } else {
            require_subtask(line);
            use_validator(words.front(), line);
        }
    }

    void require_subtask(const ScriptLine& line) const {
        if (!plan_.has_subtasks)
            line.fail("there is no subtask yet", "Move it below a ': SUBTASK' line");
    }

    void open_subtask(const Strings& words, const ScriptLine& line) {
        variables_ = {{"INPUT", InputValidator::task_maker_input},
                      {"ST_NUM", std::to_string(plan_.subtasks.size())}};
        plan_.add_subtask(line, words.front());
        if (words.size() > 1) {
            OlympiadSubtask& subtask = plan_.subtasks.back();
            variables_["ST_NAME"] = subtask.name = join({words.begin() + 1, words.end()}, "");
            subtask.validation.environment.push_back("TM_SUBTASK_NAME=" + subtask.name);
        }
        generator_ = generators_.usual();
        own_constraints_.clear();
        if (!validators_.usual().empty()) use_validator(validators_.usual(), line);
    }

    void use_validator(const std::string& name, const ScriptLine& line) {
        const NamedPrograms::Program& program = validators_.find(name, line);
        if (reading_ == Reading::for_grading) return;
        const auto [known, is_new] = validator_indices_.emplace(name, problem_.validators.size());
        if (is_new) {
            folder_.require(program.path, program.line.place);
            problem_.validators.push_back({read_gen_program(folder_, program.path, problem_),
                                           InputValidator::Kind::task_maker});
        }
        ValidatorCall call{known->second};
        for (const std::string& word :
             program.parameters.empty() ? Strings{"INPUT", "ST_NUM"} : program.parameters) {
            const auto value = variables_.find(word.substr(word.starts_with('$') ? 1 : 0));
            if (value == variables_.end())
                program.line.fail("there is no variable '" + word + "'",
                                  "Use $INPUT, $ST_NUM, or in a named subtask $ST_NAME");
            call.arguments.push_back(value->second);
        }
        plan_.subtasks.back().validation.calls = {call};
    }

    void add_test(const std::string& generator, const Strings& arguments, const ScriptLine& line) {
        require_subtask(line);
        const NamedPrograms::Program& program = generators_.find(generator, line);
        std::map<std::string, std::string> variables = variables_;
        for (std::size_t index = 0; index < std::min(arguments.size(), program.parameters.size());
             ++index)
            variables[program.parameters[index]] = arguments[index];
        for (const auto* constraints : {&constraints_, &own_constraints_}) {
            for (const Constraint& constraint : *constraints) constraint.check(variables, line);
        }
        const auto source = [&folder = folder_, path = program.path, place = program.line.place] {
            folder.require(path, place);
            return path;
        };
        plan_.add_test({.place = line.place, .generator = source, .arguments = arguments});
    }

    const TaskFolder& folder_;
    Reading reading_;
    CmsPlan& plan_;
    Problem& problem_;
    NamedPrograms generators_{"generator"};
    NamedPrograms validators_{"validator"};
    std::map<std::string, std::size_t> validator_indices_;
    std::vector<Constraint> constraints_;
    /// Those of the current subtask.
    std::vector<Constraint> own_constraints_;
    std::vector<Constraint> all_constraints_;
    /// The variables that some test can have.
    Strings parameters_{"ST_NUM", "ST_NAME", "INPUT"};
    std::map<std::string, std::string> variables_;
    std::string generator_;
};

}  // namespace

void read_cases_gen(const fs::path& file, const TaskFolder& folder, Reading reading, CmsPlan& plan,
                    Problem& problem) {
    CasesReader reader(folder, reading, plan, problem);
    for (const ScriptLine& line : read_script(file)) reader.read(line);
    reader.finish();
}

}  // namespace judge::package
