// Where each format keeps what contestants are given. Statements are taken only by names that the
// format gives them, since solutions often lie beside them.
#pragma once

#include "package/presentation/presenter.hpp"

namespace judge::package {

void present_icpc_package(Presenter& presenter);
void present_icpc_samples(Presenter& presenter);
void present_plain_folder(Presenter& presenter);
void present_polygon_package(Presenter& presenter);
void present_cms_task(Presenter& presenter);
void present_tps_task(Presenter& presenter);
void present_library_checker_problem(Presenter& presenter);

}  // namespace judge::package
