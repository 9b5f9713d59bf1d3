// Turns other judges' settings into our options, as far as they go. Only a refusal shows them.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::package::foreign {

struct Translation {
    Strings options;
    /// What no option stands for, such as "its interactor".
    Strings lost;
};

/// Each takes the file that marks the folder, and throws an InputError if that is malformed. What
/// it had found until then stays.
using Translator = void (*)(const fs::path& file, Translation& result);

void translate_dmoj(const fs::path& file, Translation& result);
void translate_hydro(const fs::path& file, Translation& result);
void translate_uoj(const fs::path& file, Translation& result);
void translate_hustoj(const fs::path& file, Translation& result);
void translate_fps(const fs::path& file, Translation& result);
void translate_syzoj(const fs::path& file, Translation& result);
void translate_luogu(const fs::path& file, Translation& result);
void translate_task_toml(const fs::path& file, Translation& result);

}  // namespace judge::package::foreign
