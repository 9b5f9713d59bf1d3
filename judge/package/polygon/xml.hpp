// A Polygon package's problem.xml, and the files and programs that its nodes name.
#pragma once

#include <pugixml.hpp>

#include "package/polygon/resources.hpp"
#include "package/polygon/syntax.hpp"
#include "package/read_options.hpp"
#include "package/tree.hpp"

namespace judge::package {

/// Whatever is malformed or missing is an InputError about problem.xml.
class PolygonXml {
public:
    explicit PolygonXml(const ProblemFolder& folder);

    pugi::xml_node root() const { return document_.child("problem"); }
    const std::string& origin() const { return origin_; }
    const std::vector<PolygonResource>& resources() const { return resources_; }

    [[noreturn]] void refuse(const std::string& cause,
                             const std::string& remedy = "Download the package again") const;
    double number(const std::string& what, std::string_view text, double least, double most) const;
    std::optional<double> points_of(pugi::xml_node node) const;
    /// Fills in a pattern such as `tests/%02d`.
    std::string numbered(const std::string& pattern, std::size_t index) const;

    std::optional<fs::path> find(const std::string& path) const;
    /// The file of a node's `path`, which must be there.
    fs::path path_of(pugi::xml_node node, pugi::xml_node owner) const;
    Source read_solution(pugi::xml_node owner) const;
    /// One of the jury's programs, with its resources. `role` is such as `checker`.
    Source read_program(pugi::xml_node owner, const std::string& role, Problem& problem) const;

private:
    void read_resources();

    fs::path folder_;
    Tree tree_;
    std::string origin_;
    pugi::xml_document document_;
    std::vector<PolygonResource> resources_;
};

inline pugi::xml_node source_in(pugi::xml_node owner) {
    return owner.child("source") ? owner.child("source") : owner;
}

inline PolygonType type_of(pugi::xml_node owner) {
    return parse_polygon_type(source_in(owner).attribute("type").value());
}

/// Without PyPy a program can still run, if more slowly.
void set_language(pugi::xml_node owner, auto& program) {
    program.language = type_of(owner).language;
    if (program.language == "pypy3") program.fallback_language = "python3";
}

}  // namespace judge::package
