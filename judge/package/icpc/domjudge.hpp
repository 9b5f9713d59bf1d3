// Reads what DOMjudge adds to a package: `domjudge-problem.ini` and `.timelimit`.
#pragma once

#include "base/units.hpp"
#include "package/icpc/layout.hpp"

namespace judge::package {

struct DomjudgeExtras {
    /// The one stated in problem.yaml, else the ini file's, else that of `.timelimit`.
    std::optional<Duration> time_limit;
    /// It asks for its validator to check outputs, or to interact.
    bool special_compare = false;
    bool special_run = false;
};

/// The problem's title in the ini file, or nothing.
std::string read_domjudge_name(const IcpcLayout& layout);

/// Refuses a package that relies on a program stored in a DOMjudge server.
DomjudgeExtras read_domjudge_extras(const IcpcLayout& layout, std::optional<Duration> stated,
                                    Strings& warnings);

}  // namespace judge::package
