// Builds a source for function tests. C++ and Java are compiled together with their test and their
// driver. Python and JavaScript are built as usual, and their driver is started in their place.
#pragma once

#include "model/task.hpp"
#include "toolchain/compile/compiler.hpp"

namespace judge::grade {

enum class Driver { none, python, javascript, cpp, java };

Driver driver_of(const toolchain::Language& language);
inline bool is_interpreted(Driver driver) {
    return driver == Driver::python || driver == Driver::javascript;
}

/// Throws an InputError if the task cannot test such a source.
void require_driver(const TaskType& task, const Source& source,
                    const toolchain::Language& language);

toolchain::Build build_for_driver(const TaskType& task, const Source& source,
                                  toolchain::BuildOptions options, toolchain::Compiler& compiler);

}  // namespace judge::grade
