#include "sandbox/client/work_dir.hpp"

#include <sys/stat.h>

#include "base/error.hpp"

namespace judge::sandbox {

void load_in_work_dir(Sandbox& box, Program program, const Inputs& inputs,
                      const WorkDirFiles& work_files) {
    const std::string work_dir = std::string(scratch_placeholder) + "/" + work_dir_name;
    program.working_folder = work_dir;
    box.load(program, inputs);

    make_folder_at(box.scratch(), work_dir_name);
    const Fd folder = open_at(box.scratch(), work_dir_name, O_DIRECTORY);
    for (const auto& [name, contents] : work_files.files) {
        write_file_at(folder.get(), name, contents.view(), true);
        if (!work_files.writable)
            checked(::fchmodat(folder.get(), name.c_str(), 0555, 0), "protect", name);
    }
    if (!work_files.writable) checked(::fchmod(folder.get(), 0555), "protect the working folder");
}

}  // namespace judge::sandbox
