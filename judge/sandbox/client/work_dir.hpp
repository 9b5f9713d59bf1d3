// Gives a program a working folder with files in it, apart from the rest of its scratch folder.
#pragma once

#include "sandbox/client/sandbox.hpp"

namespace judge::sandbox {

/// Below the scratch folder.
constexpr const char* work_dir_name = "work";

struct WorkDirFiles {
    Files files;
    bool writable = true;
};

/// Like Sandbox::load. The run's scratch folder can be read afterwards.
void load_in_work_dir(Sandbox& box, Program program, const Inputs& inputs,
                      const WorkDirFiles& work_files);

}  // namespace judge::sandbox
