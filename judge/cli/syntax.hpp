// How a command declares its arguments, and parsing. CLI11 stays in syntax.cpp.
#pragma once

#include <functional>
#include <memory>

#include "base/text.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace judge::cli {

/// What each declaration refers to must outlive the parsing.
class Syntax {
public:
    explicit Syntax(CLI::App& app) : app_(app) {}

    void argument(const std::string& name, const std::string& help, std::string& value);
    void optional_arguments(const std::string& name, const std::string& help, Strings& values);
    void flag(const std::string& flag, const std::string& help, bool& value);
    void text(const std::string& flag, const std::string& kind, const std::string& help,
              std::string& value);
    void text(const std::string& flag, const std::string& kind, const std::string& help,
              const std::function<void(const std::string&)>& cache);
    /// For an option that may be given several times.
    void each_text(const std::string& flag, const std::string& kind, const std::string& help,
                   const std::function<void(const std::string&)>& cache);
    void number(const std::string& flag, const std::string& unit, const std::string& help,
                std::pair<double, double> range, const std::function<void(double)>& cache);

    void count(const std::string& flag, const std::string& help, std::pair<double, double> range,
               auto& value) {
        whole_number(flag, help, range, [&value](std::uint64_t given) { value = given; });
    }

private:
    void whole_number(const std::string& flag, const std::string& help,
                      std::pair<double, double> range,
                      const std::function<void(std::uint64_t)>& cache);

    CLI::App& app_;
};

/// An argument or an option, as the manual page and the shells need it.
struct Parameter {
    /// Such as `-j` and `--jobs`. An argument has none.
    Strings flags;
    /// What stands for its value, such as `FILE` or `a|b`. Empty if it takes none.
    std::string kind;
    std::string help;
    /// An argument that may be given any number of times.
    bool repeats = false;
};

struct CommandEntry;

/// In the order in which they were declared, without those of OutputOptions.
std::vector<Parameter> parameters_of(const CommandEntry& entry);
/// The options that every command has.
std::vector<Parameter> common_parameters();

class Command;

/// The command that the arguments ask for. Throws an InputError for bad usage.
std::unique_ptr<Command> parse_command_line(const Strings& arguments);

}  // namespace judge::cli
