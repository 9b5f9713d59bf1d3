#include "cli/syntax.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>

#include "base/error.hpp"
#include "base/number.hpp"
#include "base/shell.hpp"
#include "cli/commands.hpp"
#include "cli/completion.hpp"
#include "cli/manual.hpp"
#include "cli/output.hpp"
#include "package/locate.hpp"

namespace judge::cli {
namespace {

class PrintText final : public Command {
public:
    explicit PrintText(std::string text) : text_(std::move(text)) {}
    void declare(Syntax& /*syntax*/) override {}
    int run() override {
        print(text_);
        return exit_accepted;
    }

private:
    std::string text_;
};

std::vector<Parameter> parameters_declared_by(auto& declarer) {
    CLI::App app;
    app.set_help_flag();
    Syntax syntax(app);
    declarer.declare(syntax);

    std::vector<Parameter> parameters;
    for (const CLI::Option* option : app.get_options()) {
        Parameter& parameter =
            parameters.emplace_back(Parameter{.help = option->get_description()});
        for (const std::string& name : option->get_snames()) parameter.flags.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) parameter.flags.push_back("--" + name);
        if (parameter.flags.empty()) {
            parameter.kind = option->get_name();
            parameter.repeats = !option->get_required();
        } else if (option->get_items_expected_max() > 0) {
            parameter.kind = option->get_type_name();
        }
    }
    return parameters;
}

void refuse_unknown_options(const CLI::App& app, const std::string& see_help) {
    Strings flags;
    for (const CLI::Option* option : app.get_options()) flags.push_back(option->get_name());
    for (const std::string& extra : app.remaining()) {
        if (!extra.starts_with('-') || extra == "--") continue;
        const std::string flag = extra.substr(0, extra.find('='));
        throw InputError("'" + flag + "'", "unknown option", suggest(flag, flags, see_help));
    }
}

// Outside a checkout, the bundled files that an example names are elsewhere.
std::string example_footer(std::string example) {
    for (const std::string folder : {"solvers/", "testdata/"}) {
        std::error_code ignored;
        if (fs::exists(folder + "busstops", ignored)) continue;
        example = replace_all(example, " " + folder,
                              " " + shell_command({package::bundle_root() / folder}));
    }
    return "Example:\n  " + example;
}

[[noreturn]] void explain(const CLI::ParseError& error, CLI::App& app, const Strings& arguments) {
    refuse_unknown_options(app, "See 'judge --help'");
    if (app.get_subcommands().empty()) {
        const Strings names = command_names();
        const std::string choices = "Use one of: " + join(names, ", ");
        for (const std::string& argument : arguments) {
            if (argument.starts_with('-') || argument == "help") continue;
            throw InputError("'" + argument + "'", "unknown command",
                             suggest(argument, names, choices));
        }
        throw InputError("usage", "no command was given", choices + "; or see 'judge --help'");
    }
    CLI::App& command = *app.get_subcommands().front();
    const std::string see_help = "See 'judge " + command.get_name() + " --help'";
    refuse_unknown_options(command, see_help);
    throw InputError("usage", error.what(), see_help);
}

}  // namespace

void Syntax::argument(const std::string& name, const std::string& help, std::string& value) {
    app_.add_option(name, value, help)->required()->type_name("");
}

void Syntax::optional_arguments(const std::string& name, const std::string& help, Strings& values) {
    app_.add_option(name, values, help)->type_name("");
}

void Syntax::flag(const std::string& flag, const std::string& help, bool& value) {
    app_.add_flag_callback(flag, [&value] { value = true; }, help);
}

void Syntax::text(const std::string& flag, const std::string& kind, const std::string& help,
                  std::string& value) {
    text(flag, kind, help, [&value](const std::string& given) { value = given; });
}

void Syntax::text(const std::string& flag, const std::string& kind, const std::string& help,
                  const std::function<void(const std::string&)>& cache) {
    app_.add_option_function<std::string>(flag, cache, help)
        ->type_name(kind)
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void Syntax::each_text(const std::string& flag, const std::string& kind, const std::string& help,
                       const std::function<void(const std::string&)>& cache) {
    const auto store_all = [cache](const Strings& values) {
        for (const std::string& value : values) cache(value);
    };
    app_.add_option_function<Strings>(flag, store_all, help)
        ->type_name(kind)
        ->allow_extra_args(false);
}

void Syntax::number(const std::string& flag, const std::string& unit, const std::string& help,
                    std::pair<double, double> range, const std::function<void(double)>& cache) {
    text(flag, unit, help, [=](const std::string& given) {
        cache(require_number(given, range.first, range.second, flag));
    });
}

void Syntax::whole_number(const std::string& flag, const std::string& help,
                          std::pair<double, double> range,
                          const std::function<void(std::uint64_t)>& cache) {
    number(flag, "N", help, range, [=](double given) {
        if (given != std::floor(given)) throw InputError(flag, "is not a whole number", "Round it");
        cache(static_cast<std::uint64_t>(given));
    });
}

std::vector<Parameter> parameters_of(const CommandEntry& entry) {
    return parameters_declared_by(*entry.make());
}

std::vector<Parameter> common_parameters() {
    OutputOptions output;
    std::vector<Parameter> parameters = parameters_declared_by(output);
    parameters.push_back({.flags = {"-h", "--help"}, .help = "List the options, with an example"});
    return parameters;
}

std::unique_ptr<Command> parse_command_line(const Strings& arguments) {
    if (arguments == Strings{"help"} || arguments == Strings{"version"})
        return parse_command_line({"--" + arguments.front()});
    if (arguments.size() == 2 && arguments.front() == "help" &&
        has(command_names(), arguments.back()))
        return parse_command_line({arguments.back(), "--help"});
    // These serve the build and the completion scripts, and are no part of the interface.
    if (arguments == Strings{"__manual"}) return std::make_unique<PrintText>(manual_page());
    if (!arguments.empty() && arguments.front() == "__complete")
        return std::make_unique<PrintText>(completions({arguments.begin() + 1, arguments.end()}));

    CLI::App app("Grades programming-contest submissions in a sandbox.", "judge");
    app.require_subcommand(1);
    app.set_version_flag("--version", "judge " JUDGE_VERSION);
    OutputOptions output;
    std::map<std::string, std::unique_ptr<Command>> commands;
    for (const CommandEntry& entry : all_commands()) {
        CLI::App& added = *app.add_subcommand(entry.name, entry.summary);
        // Declaring every command's options would slow each start.
        if (!has(arguments, entry.name)) continue;
        added.footer([&entry] { return example_footer(entry.example); });
        Syntax syntax(added);
        (commands[entry.name] = entry.make())->declare(syntax);
        output.declare(syntax);
    }
    Syntax top(app);
    output.declare(top);
    app.footer([&app] {
        return app.get_subcommands().empty() ? example_footer(all_commands().front().example) : "";
    });
    try {
        app.parse(Strings(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForVersion& version) {
        return std::make_unique<PrintText>(std::string(version.what()) + "\n");
    } catch (const CLI::CallForHelp&) {
        return std::make_unique<PrintText>(app.help());
    } catch (const CLI::ParseError& error) {
        explain(error, app, arguments);
    }
    std::unique_ptr<Command> chosen =
        std::move(commands.at(app.get_subcommands().front()->get_name()));
    chosen->output = output;
    return chosen;
}

}  // namespace judge::cli
