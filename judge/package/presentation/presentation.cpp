#include "package/presentation/presentation.hpp"

#include "package/presentation/formats.hpp"

namespace judge::package {
namespace {

void present_by_format(Presenter& presenter) {
    switch (presenter.problem().format) {
        case Format::icpc_legacy:
        case Format::icpc:
            return present_icpc_package(presenter);
        case Format::polygon:
            return present_polygon_package(presenter);
        case Format::plain:
            return present_plain_folder(presenter);
        case Format::cms:
            return present_cms_task(presenter);
        case Format::tps:
            return present_tps_task(presenter);
        case Format::library_checker:
            return present_library_checker_problem(presenter);
    }
}

}  // namespace

Presentation read_presentation(const Problem& problem) {
    // Its tests came with a submission.
    if (problem.folder.empty()) return {.title = problem.id};
    Presenter presenter(problem);
    presenter.attempt("the rest of the package", [&] { present_by_format(presenter); });
    return presenter.finish();
}

}  // namespace judge::package
