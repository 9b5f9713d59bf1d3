// What the two layouts of TPS share.
#pragma once

#include "base/yaml.hpp"
#include "package/olympiad/expectations.hpp"
#include "package/olympiad/folder.hpp"
#include "package/olympiad/tests.hpp"

namespace judge::package {

/// As a YAML tree, which knows its lines.
Yaml load_json(const fs::path& file);

/// `batch`, `communication` or `outputonly`. The other types are refused by name.
std::string read_tps_type(const Yaml& type);

/// By the name of a verdict. Nothing if it is none.
std::optional<Promise> promise_of_verdict(const std::string& verdict);

/// In the standard of C++ that the Makefile beside it states.
Source read_tps_program(const TaskFolder& folder, const fs::path& relative, Problem& problem);
/// The same for one that must be there, named without its suffix. `reason` says why it must.
Source require_tps_program(const TaskFolder& folder, const std::string& name, const Yaml& reason,
                           Problem& problem);
/// The language for the first `-std=` option in the file. Empty if there is none that we tell
/// apart.
std::string cpp_standard_in(const std::optional<fs::path>& file);

/// With the paths of its files in tests/.
ScriptedTest tps_test(const std::string& name, const std::string& place);
/// The names of the inputs in tests/.
Strings stored_tps_tests(const TaskFolder& folder);

}  // namespace judge::package
