// The formats that a problem can be read from.
#pragma once

namespace judge {

enum class Format { icpc_legacy, icpc, polygon, plain, cms, tps, library_checker };

/// Where a format keeps the jury's programs, so that messages can say what to do in its terms.
struct FormatHints {
    const char* generators_folder;
    const char* add_validator;
    const char* add_accepted_solver;
    const char* add_expectation;
};

constexpr FormatHints hints_for(Format format) {
    switch (format) {
        case Format::polygon:
            return {"files", "Select one in Polygon", "Tag one as main in problem.xml",
                    "Give it a tag such as accepted in problem.xml"};
        case Format::cms:
            return {"gen", "Add one as gen/validator.py, or in another language",
                    "Add one as sol/solution.cpp, or in another language",
                    "Give it a comment such as '@check-accepted: *'"};
        case Format::tps:
            return {"gen", "Name one in subtasks.json", "Name a model_solution in solutions.json",
                    "Give it a verdict in solutions.json"};
        case Format::library_checker:
            return {"gen", "Add verifier.cpp", "Add sol/correct.cpp",
                    "List it under [[solutions]] in info.toml"};
        default:
            return {"generators", "Add one to input_validators/",
                    "Add one to submissions/accepted/",
                    "Move it to a folder such as accepted/, or list it in submissions.yaml"};
    }
}

}  // namespace judge
