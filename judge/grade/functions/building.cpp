#include "grade/functions/building.hpp"

#include "grade/functions/joining.hpp"

namespace judge::grade {

Driver driver_of(const toolchain::Language& language) {
    static const std::map<std::string, Driver> drivers{{"python3", Driver::python},
                                                       {"python2", Driver::none},
                                                       {"javascript", Driver::javascript},
                                                       {"cpp", Driver::cpp},
                                                       {"java", Driver::java}};
    for (const std::string& code : {language.code, language.variant_of}) {
        if (drivers.contains(code)) return drivers.at(code);
    }
    return Driver::none;
}

void require_driver(const TaskType& task, const Source& source,
                    const toolchain::Language& language) {
    const Driver driver = driver_of(language);
    if (is_interpreted(driver)) return;
    if (std::holds_alternative<CallsTask>(task)) {
        throw InputError(source.name,
                         "is in " + language.code + ", but 'calls' are for python3 and javascript",
                         "Give 'test_code', or grade a whole program");
    }
    if (driver == Driver::none) {
        throw InputError(
            source.name,
            "is in " + language.code + ", but 'test_code' is for python3, cpp, java and javascript",
            "Grade a whole program");
    }
    if (only_declares(std::get<TestCodeTask>(task).code.view()))
        throw InputError("test_code", "only declares things, so none of it would run",
                         "Add a main that calls them");
    if (source.files.size() != 1)
        throw InputError(source.name, "has several files, but 'test_code' is joined to one",
                         "Give one file");
}

toolchain::Build build_for_driver(const TaskType& task, const Source& source,
                                  toolchain::BuildOptions options, toolchain::Compiler& compiler) {
    const toolchain::Language& language =
        compiler.languages().language_of(source, options.role, options.substitutes);
    const Driver driver = driver_of(language);
    if (is_interpreted(driver)) return compiler.build(source, options);

    const std::string_view test = std::get<TestCodeTask>(task).code.view();
    Source joined = source;
    joined.language = language.code;
    options.substitutes.clear();
    if (driver == Driver::cpp) {
        joined.files = join_cpp(source.files.front(), test);
        options.flags = {{language.code, {"-Wl,--wrap=main,--wrap=__assert_fail"}}};
    } else {
        joined.files = join_java(source.files.front(), test);
        joined.entry_point = "JudgeDriver";
    }
    toolchain::Build build = compiler.build(joined, options);
    build.entry_point.clear();
    build.has_companions = false;
    return build;
}

}  // namespace judge::grade
