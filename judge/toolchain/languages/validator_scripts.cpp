#include "toolchain/languages/validator_scripts.hpp"

#include "sandbox/host/spawn.hpp"

namespace judge::toolchain {
namespace {

const Strings viva_programs{"viva", "viva.sh"};

// VIVA is a script that starts the jar beside it.
Strings viva_jars() {
    Strings jars{"/usr/share/java"};
    for (const std::string& name : viva_programs) {
        for (const fs::path& script : sandbox::find_on_path(name))
            jars.push_back(fs::canonical(script).parent_path() / "viva.jar");
    }
    return jars;
}

}  // namespace

const Language& checktestdata_language() {
    static const Language language{.code = "checktestdata",
                                   .name = "Checktestdata",
                                   .tools = {{"interpreter", {"checktestdata", "pyctd"}}},
                                   .install = "pipx install checktestdata, or build DOMjudge's",
                                   .single_file = "script.ctd",
                                   .run = {"{interpreter}", "{folder}/script.ctd"},
                                   .example = "INT(1,1) NEWLINE\n"};
    return language;
}

const Language& viva_language() {
    static const Language language{
        .code = "viva",
        .name = "VIVA",
        .tools = {{"interpreter", viva_programs}},
        .expose = viva_jars(),
        .install = "put problemtools' viva.sh, with viva.jar, on the PATH",
        .single_file = "script.viva",
        .run = {"{interpreter}", "{folder}/script.viva"},
        .example = "<n (n==1)>;\n"};
    return language;
}

}  // namespace judge::toolchain
