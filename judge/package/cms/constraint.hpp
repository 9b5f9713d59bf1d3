// A `CONSTRAINT` of gen/cases.gen, such as `1 <= $N <= 1000`.
#pragma once

#include <map>

#include "package/olympiad/lines.hpp"

namespace judge::package {

class Constraint {
public:
    Constraint(std::string_view text, const ScriptLine& line);

    /// Throws for a test whose arguments break it. As in task-maker, a comparison with a variable
    /// that is unknown or is no integer holds.
    void check(const std::map<std::string, std::string>& variables, const ScriptLine& test) const;
    void warn_of_unknown_variables(const Strings& known, Strings& warnings) const;

private:
    std::string place_;
    /// Operands and operators alternate.
    Strings words_;
};

}  // namespace judge::package
