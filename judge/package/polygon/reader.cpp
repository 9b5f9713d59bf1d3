#include "package/polygon/reader.hpp"

#include <algorithm>

#include "package/expectations.hpp"
#include "package/polygon/tests.hpp"
#include "package/sources.hpp"

namespace judge::package {
namespace {

// A wrong guess only runs tests that could have been skipped.
bool may_give_points(const Source& program) {
    const bool uses_testlib = program.mentions({"testlib.h"});
    return program.mentions(uses_testlib ? Strings{"quitp", "(_points"}
                                         : Strings{"\"points", "'points"});
}

// A program may stand under its own name, or among `programs`.
pugi::xml_node asset_named(pugi::xml_node assets, const char* name) {
    const pugi::xml_node own = assets.child(name);
    return own ? own : assets.child("programs").find_child_by_attribute("program", "name", name);
}

class PolygonReader {
public:
    explicit PolygonReader(const ProblemFolder& folder) : folder_(folder.path), xml_(folder) {}

    Problem read(Reading reading) {
        problem_ = {.id = xml_.root().attribute("short-name").as_string(name_of(folder_).c_str()),
                    .format = Format::polygon,
                    .folders = {folder_},
                    .protocol = Protocol::testlib,
                    .case_sensitive = true};
        const pugi::xml_node judging = xml_.root().child("judging");
        const pugi::xml_node assets = xml_.root().child("assets");
        refuse_unsupported(judging, assets);
        read_judging(judging);
        share_with_submissions(xml_.resources(), problem_);
        read_assets(assets);
        read_polygon_testsets(xml_, problem_);
        problem_.checker_may_score =
            !problem_.scored && !problem_.points_are_percent &&
            std::ranges::any_of(problem_.judging_programs(),
                                [](const Source* program) { return may_give_points(*program); });
        if (reading == Reading::whole) read_validators(assets);
        for (const pugi::xml_node solution : assets.child("solutions").children("solution"))
            read_solver(solution, reading);
        return std::move(problem_);
    }

private:
    std::string stream_file(pugi::xml_attribute attribute) const {
        std::string name(trim(attribute.value()));
        if (name.find('/') != std::string::npos || name.starts_with('.')) {
            xml_.refuse(attribute.name() + (" '" + name) + "' is not a plain file name");
        }
        return name == "stdin" || name == "stdout" ? "" : name;
    }

    void refuse_unsupported(pugi::xml_node judging, pugi::xml_node assets) const {
        const bool runs_twice = judging.attribute("run-count")
                                    ? judging.attribute("run-count").as_int(1) > 1
                                    : bool(xml_.root().child("tags").find_child_by_attribute(
                                          "tag", "value", "run-twice"));
        if (runs_twice || assets.child("interactor").child("runs").child("run").next_sibling()) {
            xml_.refuse("run-count: problems that run a solution twice are not supported",
                        "Convert it to an ICPC multi-pass package");
        }
        if (assets.child("scorer"))
            xml_.refuse("scorers are not supported", "Score it with groups and points");
        if (assets.child("arbiter"))
            xml_.refuse("arbiters are not supported", "Score it with groups and points");
        if (assets.child("strategy"))
            xml_.refuse("strategies are not supported", "Convert it to an ICPC package");
    }

    void read_judging(pugi::xml_node judging) {
        problem_.task = BatchTask{.input_file = stream_file(judging.attribute("input-file")),
                                  .output_file = stream_file(judging.attribute("output-file"))};
        problem_.points_are_percent =
            judging.attribute("treat-points-from-checker-as-percent").as_bool();
    }

    void read_assets(pugi::xml_node assets) {
        if (const pugi::xml_node checker = asset_named(assets, "checker")) {
            const std::string type = checker.attribute("type").as_string("testlib");
            if (type != "testlib")
                xml_.refuse("checkers of the type '" + type + "' are not supported", "Use testlib");
            problem_.checkers.push_back(xml_.read_program(checker, "checker", problem_));
        }
        if (const pugi::xml_node interactor = asset_named(assets, "interactor")) {
            // Polygon's file names are then the interactor's, which takes them as arguments.
            problem_.task = InteractiveTask{xml_.read_program(interactor, "interactor", problem_)};
        }
        if (problem_.compares_by_default()) xml_.refuse("has no checker");
    }

    // Grading needs them only for their languages, and so does not miss any.
    void read_solver(pugi::xml_node solution, Reading reading) {
        const std::string tag = solution.attribute("tag").value();
        const pugi::xml_node source = source_in(solution);
        const std::string name = source.attribute("path").value();
        if (reading == Reading::whole ? tag == "do-not-run" : !xml_.find(name)) return;
        PolygonTags tags{.whole = tag};
        for (const pugi::xml_node extra : solution.child("extra-tags").children("extra-tag")) {
            if (extra.attribute("group"))
                tags.by_group[extra.attribute("group").value()] = extra.attribute("tag").value();
        }
        Solver solver{.name = name, .path = xml_.path_of(source, solution)};
        set_language(solution, solver);
        apply_polygon_tags(tags, problem_, solver);
        problem_.solvers.push_back(std::move(solver));
    }

    void read_validators(pugi::xml_node assets) {
        SelfTests& cases = problem_.self_tests;
        const auto listed = assets.child("validators").children("validator");
        std::vector<pugi::xml_node> validators(listed.begin(), listed.end());
        if (const pugi::xml_node lone = asset_named(assets, "validator"))
            validators.push_back(lone);
        for (const pugi::xml_node validator : validators) {
            problem_.validators.push_back({xml_.read_program(validator, "validator", problem_),
                                           InputValidator::Kind::testlib});
            read_polygon_self_tests(xml_, validator, "valid", cases.valid_inputs,
                                    cases.invalid_inputs);
        }
        read_polygon_self_tests(xml_, assets.child("checker"), "ok", cases.valid_outputs,
                                cases.invalid_outputs);
    }

    fs::path folder_;
    PolygonXml xml_;
    Problem problem_;
};

}  // namespace

Problem read_polygon_package(const ProblemFolder& folder, const ReadOptions& options) {
    return PolygonReader(folder).read(options.reading);
}

}  // namespace judge::package
